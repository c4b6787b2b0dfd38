shader_names = [
  'boxes.comp',
  'class.glsl',
  'columns.comp',
  'far.comp',
  'near.comp',
  'rows.glsl',
]
