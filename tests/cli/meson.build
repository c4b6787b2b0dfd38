uses = [io, json_glib, libtiff, synthetic]
programs = {
  'analyse': [],
  'apply': [],
  'label': [],
}
