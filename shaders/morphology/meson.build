shader_names = [
  'combine.comp',
  'disc.comp',
  'extreme.comp',
  'find-ends.comp',
  'hit-or-miss.comp',
  'links.comp',
  'remove-ends.comp',
  'ring.glsl',
  'thin.comp',
]
