uses = [base]
programs = {
  'number': [],
}
