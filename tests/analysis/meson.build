uses = [report, score]
fixture = files('fixture.c')
programs = {
  'edits': fixture,
  'artefacts': fixture,
  'engine': fixture,
  'mosaic': fixture,
  'objects': [],
  'packed': fixture,
  'real-walls': fixture,
  'separation': fixture,
  'shapes': fixture,
  'solid': fixture,
  'survey': fixture,
}
