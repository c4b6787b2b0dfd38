report = declare_dependency(
  link_with: static_library('report',
    'csv.c',
    'statistics.c',
    dependencies: [measure],
  ),
  dependencies: [measure],
)
