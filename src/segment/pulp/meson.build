segment_sources += files(
  'pulp.c',
)
