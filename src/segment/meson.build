segment = declare_dependency(
  link_with: static_library('segment',
    'clean.c',
    'given.c',
    'grey.c',
    'objects.c',
    'shading.c',
    'survey.c',
    dependencies: [measure, ops],
  ),
  dependencies: [measure, ops],
)
