segment_sources += files(
  'hills.c',
  'relief.c',
  'solid.c',
)
