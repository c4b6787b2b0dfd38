model_resources = gnome.compile_resources('model-resources', 'model.gresource.xml',
  c_name: 'fib_model',
  extra_args: '--manual-register',
)
install_data('NOTICE', install_dir: get_option('datadir') / 'licenses' / meson.project_name() / 'model')
