uses = [view]
programs = {
  'renderer': [],
}
