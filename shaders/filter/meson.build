shader_names = [
  'histogram.comp',
  'median.comp',
  'median.glsl',
  'susan.comp',
  'threshold.comp',
]
