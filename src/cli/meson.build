cli = executable('fibresect-cli',
  'command.c',
  'main.c',
  dependencies: [model, ops],
  install: true,
)
