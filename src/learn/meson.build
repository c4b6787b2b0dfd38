# Debian's package has no file for pkg-config, and is built on OpenMP.
onednn = [cc.find_library('dnnl', has_headers: 'dnnl.h'), cc.find_library('gomp', required: false)]

learn = declare_dependency(
  link_with: static_library('learn',
    'augment.c',
    'conv.c',
    'net.c',
    'optimiser.c',
    'predict.c',
    'tensor.c',
    'trainer.c',
    c_args: vector_args,
    dependencies: [base, onednn],
  ),
  dependencies: [base],
)
