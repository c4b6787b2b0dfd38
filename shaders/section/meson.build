shader_names = [
]
