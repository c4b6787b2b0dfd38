foreach name : ['accuracy', 'batch', 'mosaic', 'labelling', 'stages']
  benchmark(name, executable('benchmark-' + name, name + '.c', dependencies: [io, score, support]),
    env: test_env, depends: cli, verbose: true, timeout: 900,
  )
endforeach

if get_option('window')
  benchmark('window',
    executable('benchmark-window', 'stalls.c', 'window.c', '../ui/driver.c', '../ui/fixture.c',
      dependencies: [app, support],
    ),
    env: test_env, verbose: true, timeout: 900,
  )
endif
