// A library for Emscripten's linker: the one function through which C calls the page.
mergeInto(LibraryManager.library, {
  /** @type {(name: number, values: number, count: number) => number} */
  web_call: function (name, values, count) {
    return Module.call(UTF8ToString(name), HEAPF64.subarray(values / 8, values / 8 + count));
  },
});
