uses = [io, gdk_pixbuf, libpng, libtiff]
programs = ['clipping', 'info-bar', 'jpeg-bmp', 'metadata', 'png', 'tiff', 'tiff-kinds']
