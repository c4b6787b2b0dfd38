uses = [io]
programs = {
  'apply': [],
}
