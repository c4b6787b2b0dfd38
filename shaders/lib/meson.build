shader_names = [
  'cover.vert',
  'pass.glsl',
]
