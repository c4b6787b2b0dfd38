programs = {}
if get_option('window')
  uses = [app]
  programs = {
    'no-opengl': files('driver.c'),
    'window': files('driver.c'),
  }
endif
