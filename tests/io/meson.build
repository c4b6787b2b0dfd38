uses = [io, libpng, libtiff]
programs = {
  'png': [],
  'tiff': [],
}
