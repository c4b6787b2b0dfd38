# Each folder is a static library, listed after the folders that it may include.
subdir('base')
subdir('model')
subdir('io')
subdir('gpu')
subdir('ops')
subdir('cli')
