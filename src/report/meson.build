report = declare_dependency(
  link_with: static_library('report',
    'chart-histogram.c',
    'chart-profile.c',
    'chart-ramp.c',
    'chart.c',
    'csv.c',
    'lumen-ids.c',
    'statistics.c',
    'summary.c',
    dependencies: [json_glib, measure, pangocairo],
  ),
  dependencies: [measure, pangocairo],
)
