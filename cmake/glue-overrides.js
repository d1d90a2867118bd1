// Replacements for parts of the JavaScript that Emscripten writes.
addToLibrary({
  // Each thread would await its mail by Atomics.waitAsync, which never ends and so keeps a disposed
  // world's memory for good. Without it, mail comes by postMessage.
  _emscripten_thread_mailbox_await: () => {},

  // A worker that traps says so through memory, as the main thread may be waiting for it in wasm.
  $invokeEntryPoint__deps: ['$wasmTable', '_emscripten_thread_exit', 'decant_note_crash'],
  $invokeEntryPoint: (entry, argument) => {
    try {
      __emscripten_thread_exit(wasmTable.get(entry)(argument));
    } catch (error) {
      _decant_note_crash();
      throw error;
    }
  },

  // Embind pops a pointer and then its destructor, and webpack 5.114's minifier swaps the two.
  $runDestructors: (pairs) => {
    for (let at = pairs.length - 2; at >= 0; at -= 2) pairs[at](pairs[at + 1]);
    pairs.length = 0;
  },
});
