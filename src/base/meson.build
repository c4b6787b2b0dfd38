base_deps = [gio, libm]
base = declare_dependency(
  link_with: static_library('base',
    'atomic-file.c',
    'error.c',
    'heap.c',
    'language.c',
    'least-squares.c',
    'number.c',
    'parallel.c',
    'plane.c',
    'sample.c',
    'stretch.c',
    include_directories: includes,
    dependencies: base_deps,
  ),
  include_directories: includes,
  dependencies: base_deps,
)
