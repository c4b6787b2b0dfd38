uses = [gpu]
programs = ['context']
