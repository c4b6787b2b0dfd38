uses = [report]
programs = {
  'statistics': [],
  'pdf': [],
}
