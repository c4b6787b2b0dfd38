ops_sources += files(
  'masks.c',
  'distance.c',
  'morphology.c',
  'skeleton.c',
)
