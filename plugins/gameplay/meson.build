modules += {
  'name': 'gameplay',
  'sources': files('plugin.c', 'state_list.c', 'state_stack.c'),
}
