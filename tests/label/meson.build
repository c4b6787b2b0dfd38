uses = [ops]
programs = {
  'labelling': files('oracle.c'),
  'shapes': files('oracle.c'),
  'volume': files('oracle.c'),
}
