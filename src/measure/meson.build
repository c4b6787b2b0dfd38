# GCC 12 joins a point's two coordinates into a vector by way of the stack, which stalls the processor.
geometry_args = cc.get_supported_arguments('-fno-tree-slp-vectorize')

measure = declare_dependency(
  link_with: static_library('measure',
    'curve.c',
    'edge.c',
    'face.c',
    'lumen.c',
    'measures.c',
    'object.c',
    'profile.c',
    'ribbon.c',
    'ring-index.c',
    'scene.c',
    'shape.c',
    'slit.c',
    'tone-check.c',
    c_args: geometry_args,
    dependencies: [model],
  ),
  dependencies: [model],
)
