uses = [io, json_glib, ops, segment, synthetic]
helpers = files('oracle.c')
programs = ['stability', 'tree']
