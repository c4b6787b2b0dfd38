uses = [ops]
helpers = files('oracle.c')
programs = ['labelling', 'shapes', 'volume']
