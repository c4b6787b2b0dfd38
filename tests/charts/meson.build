uses = [report]
programs = ['charts']
