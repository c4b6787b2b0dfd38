uses = [ops]
oracles = files('oracles.c')
programs = {
  'distance': oracles,
  'filter': oracles,
  'lines': oracles,
  'morphology': oracles,
  'skeleton': oracles,
  'threshold': oracles,
}
