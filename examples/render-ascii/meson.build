modules += {
  'name': 'render-ascii',
  'sources': files('canvas.c', 'images.c', 'items.c', 'plugin.c', 'texture.c'),
  'install': false,
}
