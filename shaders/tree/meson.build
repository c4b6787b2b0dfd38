shader_names = [
  'arcs.comp',
  'cells.comp',
  'count.comp',
  'jump.comp',
  'mesh.glsl',
  'number.comp',
  'pairs.comp',
  'sets.glsl',
  'singles.comp',
]
