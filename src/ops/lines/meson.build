ops_sources += files(
  'hough.c',
  'sobel.c',
)
