uses = [io, gdk_pixbuf, libpng, libtiff]
programs = ['info-bar', 'jpeg-bmp', 'metadata', 'png', 'tiff', 'tiff-kinds']
