modules += {
  'name': 'import-font',
  'sources': files('bmfont.c', 'bmfont_binary.c', 'bmfont_text.c', 'import_font.c'),
  'dependencies': dependency('freetype2', include_type: 'system'),
}
