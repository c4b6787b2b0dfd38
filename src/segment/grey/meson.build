segment_sources += files(
  'edges.c',
  'grey.c',
  'margin.c',
  'shading.c',
  'survey.c',
)
subdir('artefacts')
