# Checks of the sources themselves.
test('layers', find_program('layers'), args: meson.project_source_root() / 'src', suite: 'project')
test('shaders', find_program('shaders'), args: meson.project_source_root() / 'shaders', suite: 'project')
