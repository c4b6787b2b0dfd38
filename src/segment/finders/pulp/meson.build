segment_sources += files(
  'bands.c',
  'cluster.c',
  'fibrils.c',
  'lumens.c',
  'own-wall.c',
  'pulp.c',
  'separate.c',
  'verdict.c',
)
