view = declare_dependency(
  link_with: static_library('view',
    'picture.c',
    dependencies: [gpu, measure],
  ),
  dependencies: [gpu, measure],
)
