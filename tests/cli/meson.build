uses = [io, libarchive, libtiff, synthetic]
programs = ['analyse', 'apply', 'label', 'language', 'replace']
