teach = declare_dependency(
  link_with: static_library('teach',
    'course.c',
    'exercise.c',
    'lesson.c',
    'teacher.c',
    dependencies: [learn, segment, synthetic],
  ),
  dependencies: [learn, segment, synthetic],
)
