ops_sources += files(
)
