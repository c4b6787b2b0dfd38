uses = [base]
programs = ['atomic-file', 'fitting', 'json', 'number', 'sandbox']
