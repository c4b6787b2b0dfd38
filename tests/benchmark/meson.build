foreach name : ['accuracy', 'batch', 'mosaic', 'labelling', 'stages']
  benchmark(name, executable('benchmark-' + name, name + '.c', dependencies: [io, score, support]),
    env: test_env, depends: cli, verbose: true, timeout: 900,
  )
endforeach
