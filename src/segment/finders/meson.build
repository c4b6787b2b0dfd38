segment_sources += files(
  'given.c',
  'segment.c',
)
foreach folder : ['packed', 'pulp', 'solid', 'stability']
  subdir(folder)
endforeach
