segment_sources += files(
  'given.c',
  'segment.c',
)
foreach folder : ['learned', 'pulp', 'stability']
  subdir(folder)
endforeach
