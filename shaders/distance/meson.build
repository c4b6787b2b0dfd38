shader_names = [
  'boxes.comp',
  'carry.comp',
  'class.glsl',
  'far.comp',
  'gaps.comp',
  'near.comp',
  'rows.glsl',
  'sites.comp',
]
