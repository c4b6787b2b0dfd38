jansson = dependency('jansson', version: '>= 2.14', include_type: 'system')

base_deps = [gio, jansson, libm]
base = declare_dependency(
  link_with: static_library('base',
    'atomic-file.c',
    'error.c',
    'heap.c',
    'id-runs.c',
    'json.c',
    'language.c',
    'least-squares.c',
    'number.c',
    'parallel.c',
    'plane.c',
    'replace.c',
    'sample.c',
    'sandbox.c',
    'stretch.c',
    'tone.c',
    include_directories: includes,
    dependencies: base_deps,
  ),
  include_directories: includes,
  dependencies: base_deps,
)
