segment_sources += files(
  'objects.c',
  'seams.c',
)
