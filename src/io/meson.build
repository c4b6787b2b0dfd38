gdk_pixbuf = dependency('gdk-pixbuf-2.0', version: '>= 2.42', include_type: 'system')
libjpeg = dependency('libjpeg', include_type: 'system')
libpng = dependency('libpng', version: '>= 1.6', include_type: 'system')
libtiff = dependency('libtiff-4', version: '>= 4.5', include_type: 'system')

io = declare_dependency(
  link_with: static_library('io',
    'bmp-reader.c',
    'image-file.c',
    'info-bar.c',
    'jpeg-reader.c',
    'metadata.c',
    'orientation.c',
    'png-reader.c',
    'samples.c',
    'sidecar.c',
    'tiff-handle.c',
    'tiff-page.c',
    'tiff-reader.c',
    'tiff-tags.c',
    'tiff-writer.c',
    'vendor/fei.c',
    'vendor/hitachi.c',
    'vendor/imagej.c',
    'vendor/jeol.c',
    'vendor/ome.c',
    'vendor/phenom.c',
    'vendor/tescan.c',
    'vendor/text.c',
    'vendor/zeiss.c',
    dependencies: [model, gdk_pixbuf, libjpeg, libpng, libtiff],
  ),
  dependencies: [model],
)
