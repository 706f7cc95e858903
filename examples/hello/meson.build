modules += {'name': 'hello', 'sources': files('src/hello.c'), 'install': false}
