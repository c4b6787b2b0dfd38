project('fibresect', 'c',
  version: '0.1.0',
  license: 'MIT',
  meson_version: '>= 1.0',
  default_options: ['c_std=gnu11', 'warning_level=2', 'buildtype=debugoptimized'],
)

app_id = 'org.fibresect.Fibresect'
cc = meson.get_compiler('c')
gnome = import('gnome')
i18n = import('i18n')

config = configuration_data()
config.set_quoted('FIB_APP_ID', app_id)
config.set_quoted('FIB_VERSION', meson.project_version())
config.set_quoted('FIB_LOCALEDIR', get_option('prefix') / get_option('localedir'))
config.set_quoted('GETTEXT_PACKAGE', meson.project_name())
configure_file(output: 'config.h', configuration: config)

add_project_arguments(
  '-D_GNU_SOURCE',
  '-DG_LOG_DOMAIN="Fibresect"',
  '-DGLIB_VERSION_MIN_REQUIRED=GLIB_VERSION_2_74',
  '-DGLIB_VERSION_MAX_ALLOWED=GLIB_VERSION_2_74',
  cc.get_supported_arguments(
    # Fused multiply-adds would make the numbers depend on the processor.
    '-ffp-contract=off',
    '-fno-math-errno',
    '-Wformat=2',
    '-Wmissing-prototypes',
    '-Wshadow',
    '-Wstrict-prototypes',
    '-Wvla',
    '-Wno-missing-field-initializers',
    '-Wno-unused-parameter',
  ),
  language: 'c',
)
if cc.get_id() == 'gcc'
  # GCC takes every int count for possibly negative; g_new() checks it anyway.
  add_project_arguments('-Wno-alloc-size-larger-than', language: 'c')
endif

gio = dependency('gio-2.0', version: '>= 2.74', include_type: 'system')
epoxy = dependency('epoxy', version: '>= 1.5', include_type: 'system')
libm = cc.find_library('m', required: false)
includes = include_directories('.', 'src')

subdir('shaders')
subdir('ui')
subdir('data/model')
subdir('src')
subdir('data')
subdir('po')
if get_option('tests')
  subdir('tests')
endif
