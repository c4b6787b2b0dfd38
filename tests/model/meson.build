uses = [model]
programs = {
  'path': [],
  'recipe': [],
}
