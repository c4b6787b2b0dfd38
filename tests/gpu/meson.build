uses = [gpu]
programs = {
  'context': [],
}
