# Each folder adds its programs: `name`, `sources`, and perhaps `dependencies` and `c_args`.
benches = []
foreach folder : ['world', 'render', 'draw', 'abilities', 'collision', 'physics', 'paths',
  'reload', 'arena', 'net', 'startup']
  subdir(folder)
endforeach

bench_programs = []
foreach bench : benches
  bench_programs += executable('bench-' + bench['name'], bench['sources'],
    c_args: bench.get('c_args', []), dependencies: [test_dep, bench.get('dependencies', [])])
endforeach
