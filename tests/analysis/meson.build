uses = [report, score]
fixture = files('fixture.c')
programs = {
  'engine': fixture,
  'shapes': fixture,
}
