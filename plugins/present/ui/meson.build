modules += {
  'name': 'ui',
  'sources': [
    files('documents.c', 'guests.c', 'plugin.c', 'properties.c', 'read.c', 'texts.c', 'tree.c'),
    files('languages.c', 'markup.c', 'theme_read.c', 'themes.c'),
    files('languages_check.c', 'spelling.c', 'spelling_entities.c'),
    files('fields.c', 'subjects.c', 'values.c', 'watch.c'),
    files('cells.c', 'cells_abilities.c', 'cells_bindings.c', 'cells_fields.c', 'cells_keyboard.c',
      'cells_saves.c'),
    files('layout.c', 'measure.c', 'scroll.c', 'staleness.c'),
    files('brush.c', 'paint.c', 'paint_cells.c', 'tooltip.c'),
    files('carry.c', 'focus.c', 'interact.c', 'pointer.c', 'typing.c', 'use.c'),
  ],
}
