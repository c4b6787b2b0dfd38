segment_sources += files(
  'bands.c',
  'cluster.c',
  'fibrils.c',
  'lumens.c',
  'oversights.c',
  'own-wall.c',
  'pulp.c',
  'separate.c',
  'verdict.c',
)
