uses = [learn]
programs = ['net', 'pictures']
