uses = [synthetic]
programs = {
  'section': [],
}
