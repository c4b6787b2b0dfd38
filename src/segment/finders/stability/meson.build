segment_sources += files(
  'basins.c',
  'leak.c',
  'relief.c',
  'stability.c',
)
