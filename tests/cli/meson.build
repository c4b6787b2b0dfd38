uses = [io, libtiff]
programs = {
  'apply': [],
  'label': [],
}
