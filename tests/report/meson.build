uses = [report]
programs = {
  'pdf': [],
}
