ops_sources += files(
  'histogram.c',
  'median.c',
  'peaks.c',
  'strip.c',
  'susan.c',
  'threshold.c',
)
