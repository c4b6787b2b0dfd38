# Paths are relative to this folder, as in #include lines and in FibPass.shader.
shader_files = []
foreach family : ['lib', 'filter', 'morphology', 'distance', 'label', 'lines', 'section', 'tree', 'view']
  subdir(family)
  foreach name : shader_names
    shader_files += family / name
  endforeach
endforeach

entries = ''
foreach path : shader_files
  entries += '<file>@0@</file>'.format(path)
endforeach

shader_resources = gnome.compile_resources('shader-resources',
  configure_file(
    input: 'shaders.gresource.xml.in',
    output: 'shaders.gresource.xml',
    configuration: {'ENTRIES': entries},
  ),
  c_name: 'fib_shaders',
  extra_args: '--manual-register',
)
