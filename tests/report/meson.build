uses = [report]
programs = ['pdf', 'statistics']
