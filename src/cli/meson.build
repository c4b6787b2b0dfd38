cli = executable('fibresect-cli',
  'apply.c',
  'command.c',
  'main.c',
  'work-image.c',
  dependencies: [io, model, ops],
  install: true,
)
