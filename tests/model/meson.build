uses = [measure]
programs = ['manual', 'path', 'recipe']
