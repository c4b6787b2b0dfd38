uses = [ops]
oracles = files('oracles.c')
programs = {
  'distance': oracles,
  'filter': oracles,
  'morphology': oracles,
  'skeleton': oracles,
  'threshold': oracles,
}
