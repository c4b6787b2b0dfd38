uses = [ops]
helpers = files('oracles.c')
programs = ['distance', 'filter', 'lines', 'masks', 'morphology', 'skeleton', 'soften', 'threshold']
