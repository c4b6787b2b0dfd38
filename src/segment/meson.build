segment_sources = files(
  'edges.c',
  'given.c',
  'grey.c',
  'margin.c',
  'objects.c',
  'seams.c',
  'segment.c',
  'shading.c',
  'survey.c',
)
foreach folder : ['artefacts', 'packed', 'pulp', 'solid', 'stability']
  subdir(folder)
endforeach

segment = declare_dependency(
  link_with: static_library('segment', segment_sources, c_args: geometry_args, dependencies: [measure, ops]),
  dependencies: [measure, ops],
)
