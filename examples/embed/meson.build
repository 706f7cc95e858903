embed_example = executable('embed', 'embed.c', dependencies: tenon_dep)
