segment_sources = []
foreach folder : ['grey', 'objects', 'finders']
  subdir(folder)
endforeach

segment = declare_dependency(
  link_with: static_library('segment', segment_sources, c_args: geometry_args, dependencies: [measure, ops]),
  dependencies: [measure, ops],
)
