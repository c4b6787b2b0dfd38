uses = [io, json_glib, libarchive, libtiff, synthetic]
programs = ['analyse', 'apply', 'label', 'language']
