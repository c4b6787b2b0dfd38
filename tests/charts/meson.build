uses = [report]
programs = {
  'charts': [],
}
