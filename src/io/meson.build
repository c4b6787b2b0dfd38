libpng = dependency('libpng', version: '>= 1.6', include_type: 'system')
libtiff = dependency('libtiff-4', version: '>= 4.5', include_type: 'system')

io = declare_dependency(
  link_with: static_library('io',
    'image-file.c',
    'png-reader.c',
    'samples.c',
    'tiff-handle.c',
    'tiff-page.c',
    'tiff-reader.c',
    'tiff-writer.c',
    dependencies: [model, libpng, libtiff],
  ),
  dependencies: [model],
)
