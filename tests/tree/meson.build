uses = [io, json_glib, ops, segment, synthetic]
programs = {
  'stability': [],
  'tree': files('oracle.c'),
}
