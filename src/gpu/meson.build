gpu = declare_dependency(
  link_with: static_library('gpu',
    'buffer.c',
    'context.c',
    'egl.c',
    'image.c',
    'pass.c',
    'program.c',
    'texture.c',
    shader_resources,
    dependencies: [base, epoxy],
  ),
  dependencies: [base],
)
