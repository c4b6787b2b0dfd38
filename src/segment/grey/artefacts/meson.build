segment_sources += files(
  'band.c',
  'bubbles.c',
  'groove.c',
  'mend.c',
  'scratch.c',
  'streaks.c',
)
