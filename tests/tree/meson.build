uses = [io, ops, segment, synthetic]
helpers = files('oracle.c')
programs = ['stability', 'tree']
