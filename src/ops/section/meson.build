ops_sources += files(
  'compose.c',
  'level.c',
  'soften.c',
)
