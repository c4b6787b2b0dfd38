engine = declare_dependency(
  link_with: static_library('engine',
    'draw.c',
    'engine.c',
    'replay.c',
    'stages.c',
    'worker.c',
    dependencies: [edit, view],
  ),
  dependencies: [edit, view],
)
