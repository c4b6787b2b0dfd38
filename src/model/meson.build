model = declare_dependency(
  link_with: static_library('model',
    'document.c',
    'fibre.c',
    'palette.c',
    'parameters.c',
    'path.c',
    'recipe.c',
    'result.c',
    'source.c',
    dependencies: [base],
  ),
  dependencies: [base],
)
