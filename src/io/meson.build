gdk_pixbuf = dependency('gdk-pixbuf-2.0', version: '>= 2.42', include_type: 'system')
json_glib = dependency('json-glib-1.0', version: '>= 1.6', include_type: 'system')
libarchive = dependency('libarchive', version: '>= 3.6', include_type: 'system')
libjpeg = dependency('libjpeg', include_type: 'system')
libpng = dependency('libpng', version: '>= 1.6', include_type: 'system')
libtiff = dependency('libtiff-4', version: '>= 4.5', include_type: 'system')

io = declare_dependency(
  link_with: static_library('io',
    'bmp-reader.c',
    'image-file.c',
    'info-bar.c',
    'jpeg-reader.c',
    'json.c',
    'metadata.c',
    'orientation.c',
    'png-reader.c',
    'project/contents.c',
    'project/draft.c',
    'project/edit-record.c',
    'project/fibre-record.c',
    'project/manifest-reader.c',
    'project/manifest-writer.c',
    'project/part.c',
    'project/project-file.c',
    'project/stored-image.c',
    'project/values.c',
    'recipe-file.c',
    'recipe-json.c',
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
    dependencies: [model, gdk_pixbuf, json_glib, libarchive, libjpeg, libpng, libtiff],
  ),
  dependencies: [model],
)
