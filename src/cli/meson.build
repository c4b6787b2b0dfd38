cli = executable('fibresect-cli',
  'analyse.c',
  'apply.c',
  'command.c',
  'main.c',
  'work-image.c',
  dependencies: [io, model, ops, study],
  install: true,
)
