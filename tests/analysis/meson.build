uses = [report, score]
fixture = files('fixture.c')
programs = {
  'engine': fixture,
  'real-walls': fixture,
  'shapes': fixture,
}
