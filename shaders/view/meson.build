shader_names = [
  'picture.frag',
]
