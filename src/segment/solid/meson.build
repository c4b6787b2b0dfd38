segment_sources += files(
  'solid.c',
)
