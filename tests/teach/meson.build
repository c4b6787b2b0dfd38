uses = [io, study, synthetic, teach]
programs = ['command', 'lessons', 'model-file']
