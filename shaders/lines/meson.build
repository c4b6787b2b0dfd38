shader_names = [
  'edges.comp',
  'hough.comp',
  'sobel.comp',
  'transpose.comp',
]
