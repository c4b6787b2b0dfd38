toolkit = declare_dependency(
  compile_args: [
    '-DGDK_VERSION_MIN_REQUIRED=GDK_VERSION_4_8',
    '-DGDK_VERSION_MAX_ALLOWED=GDK_VERSION_4_8',
    '-DADW_VERSION_MIN_REQUIRED=ADW_VERSION_1_2',
    '-DADW_VERSION_MAX_ALLOWED=ADW_VERSION_1_2',
  ],
  dependencies: [
    dependency('gtk4', version: '>= 4.8', include_type: 'system'),
    dependency('libadwaita-1', version: '>= 1.2', include_type: 'system'),
  ],
)

app_deps = [engine, io, report, synthetic, toolkit]
app = declare_dependency(
  link_with: static_library('app',
    'application.c',
    'canvas/camera.c',
    'canvas/canvas-input.c',
    'canvas/canvas.c',
    'compat.c',
    'export.c',
    'sidebar/level-chart.c',
    'sidebar/param-row.c',
    'progress.c',
    'canvas/scale-bar.c',
    'session.c',
    'sidebar/sidebar.c',
    'panel/summary-card.c',
    'panel/swatch.c',
    'panel/table-columns.c',
    'panel/table-row.c',
    'panel/table.c',
    'canvas/viewer.c',
    'window-actions.c',
    'window.c',
    ui_resources,
    dependencies: app_deps,
  ),
  dependencies: app_deps,
)

executable('fibresect', 'main.c', dependencies: app, install: true)
