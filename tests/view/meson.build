uses = [view]
programs = ['renderer']
