# Compiles the translations that LINGUAS lists. build-aux/update-translations brings them up to date.
translations = i18n.gettext(meson.project_name())[0]
