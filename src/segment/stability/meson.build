segment_sources += files(
  'stability.c',
)
