uses = [base]
programs = ['atomic-file', 'fitting', 'number', 'sandbox']
