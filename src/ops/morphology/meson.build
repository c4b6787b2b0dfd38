ops_sources += files(
  'distance.c',
  'morphology.c',
  'skeleton.c',
)
