foreach name : ['accuracy', 'stages']
  benchmark(name, executable('benchmark-' + name, name + '.c', dependencies: [score]),
    verbose: true, timeout: 900,
  )
endforeach
