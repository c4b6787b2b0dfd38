shader_names = [
  'cover.vert',
  'grey.glsl',
  'mask.glsl',
  'pass.glsl',
  'strip.glsl',
]
