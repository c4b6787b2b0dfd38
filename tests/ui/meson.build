programs = {}
if get_option('window')
  uses = [app, libtiff, score]
  drawn = files('drawn.c', 'driver.c', 'fixture.c', '../analysis/fixture.c')
  programs = {
    'desktop': files('driver.c', 'fixture.c'),
    'language': files('driver.c', 'fixture.c', '../support/norwegian.c'),
    'access': files('driver.c', 'fixture.c'),
    'no-opengl': files('driver.c'),
    'panel': files('driver.c', 'fixture.c'),
    'project': files('driver.c', 'fixture.c'),
    'review': drawn,
    'samples': files('driver.c', 'fixture.c'),
    'scale': files('driver.c', 'fixture.c', 'screen.c'),
    'source': files('driver.c', 'fixture.c'),
    'table': files('driver.c', 'fixture.c'),
    'tools': drawn,
    'wayland': files('driver.c', 'fixture.c', 'screen.c'),
    'window': files('driver.c', 'fixture.c'),
  }
endif
