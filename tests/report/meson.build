uses = [report, dependency('geos', version: '>= 3.10', include_type: 'system')]
programs = ['geojson', 'pdf', 'statistics']
