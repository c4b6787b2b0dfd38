ops_sources += files(
  'block.c',
  'join.c',
  'sets.c',
  'tree.c',
)
