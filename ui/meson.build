ui_resources = gnome.compile_resources('ui-resources', 'ui.gresource.xml',
  c_name: 'fib_ui',
  extra_args: '--manual-register',
)
