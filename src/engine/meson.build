engine = declare_dependency(
  link_with: static_library('engine',
    'engine.c',
    'stages.c',
    'worker.c',
    dependencies: [segment, view],
  ),
  dependencies: [segment, view],
)
