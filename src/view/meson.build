pangocairo = dependency('pangocairo', version: '>= 1.50', include_type: 'system')

view = declare_dependency(
  link_with: static_library('view',
    'annotations.c',
    'colouring.c',
    'overlay.c',
    'picture.c',
    'renderer.c',
    'trace.c',
    dependencies: [gpu, measure, libpng, pangocairo],
  ),
  dependencies: [gpu, measure, pangocairo],
)
