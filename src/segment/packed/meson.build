segment_sources += files(
  'packed.c',
)
