uses = [base]
programs = {
  'atomic-file': [],
  'number': [],
}
