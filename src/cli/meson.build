cli = executable('fibresect-cli',
  'command.c',
  'main.c',
  dependencies: [io, model, ops],
  install: true,
)
