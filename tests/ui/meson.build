programs = {}
if get_option('window')
  uses = [app, libtiff]
  programs = {
    'no-opengl': files('driver.c'),
    'panel': files('driver.c', 'fixture.c'),
    'project': files('driver.c', 'fixture.c'),
    'source': files('driver.c', 'fixture.c'),
    'window': files('driver.c', 'fixture.c'),
  }
endif
