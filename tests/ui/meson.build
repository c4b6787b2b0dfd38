programs = {}
if get_option('window')
  uses = [app]
  programs = {
    'no-opengl': files('driver.c'),
    'panel': files('driver.c', 'fixture.c'),
    'window': files('driver.c', 'fixture.c'),
  }
endif
