segment_sources += files(
  'basins.c',
  'focus.c',
  'learned.c',
  'network.c',
  'second-opinion.c',
  'sight.c',
  'view.c',
)
