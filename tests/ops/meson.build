uses = [ops]
oracles = files('oracles.c')
programs = {
  'masks': [],
  'distance': oracles,
  'filter': oracles,
  'lines': oracles,
  'morphology': oracles,
  'skeleton': oracles,
  'soften': [],
  'threshold': oracles,
}
