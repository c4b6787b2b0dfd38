segment_sources += files(
  'blobs.c',
  'hills.c',
  'relief.c',
  'solid.c',
)
