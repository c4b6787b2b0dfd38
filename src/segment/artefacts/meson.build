segment_sources += files(
  'mend.c',
)
