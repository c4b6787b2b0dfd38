ops_sources += files(
  'contours.c',
  'cycles.c',
  'labelling.c',
  'list.c',
  'map.c',
  'operator.c',
  'runs.c',
  'shapes.c',
  'volume.c',
)
