edit = declare_dependency(
  link_with: static_library('edit',
    'board.c',
    'commit.c',
    'cut.c',
    'hand.c',
    'marks.c',
    'operate.c',
    'paint.c',
    'patch.c',
    dependencies: [segment],
  ),
  dependencies: [segment],
)
