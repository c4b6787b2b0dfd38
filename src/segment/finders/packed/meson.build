segment_sources += files(
  'basins.c',
  'cell.c',
  'choose.c',
  'outer-face.c',
  'packed.c',
  'shared-wall.c',
  'walls.c',
)
