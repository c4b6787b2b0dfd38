study = declare_dependency(
  link_with: static_library('study',
    'batch.c',
    'export.c',
    'inputs.c',
    'label-images.c',
    'project-report.c',
    'project.c',
    'shelf.c',
    dependencies: [engine, io, report],
  ),
  dependencies: [engine, io, report],
)
