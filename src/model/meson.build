model = declare_dependency(
  link_with: static_library('model',
    'source.c',
    dependencies: [base],
  ),
  dependencies: [base],
)
