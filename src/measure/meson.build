measure = declare_dependency(
  link_with: static_library('measure',
    'measures.c',
    dependencies: [model],
  ),
  dependencies: [model],
)
