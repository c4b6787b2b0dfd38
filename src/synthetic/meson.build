synthetic = declare_dependency(
  link_with: static_library('synthetic',
    'flaw.c',
    'imaging.c',
    'layout.c',
    'object.c',
    'polygon.c',
    'section.c',
    'style.c',
    dependencies: [model],
  ),
  dependencies: [model],
)
