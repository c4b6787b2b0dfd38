uses = [ops]
programs = {
  'labelling': files('oracle.c'),
}
