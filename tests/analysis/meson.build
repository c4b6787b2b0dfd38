uses = [report, score]
helpers = files('fixture.c')
programs = [
  'artefacts',
  'edits',
  'engine',
  'mosaic',
  'objects',
  'packed',
  'real-walls',
  'separation',
  'shapes',
  'solid',
  'survey',
  'tone',
]
