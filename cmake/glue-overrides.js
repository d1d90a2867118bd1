// Replacements for parts of the JavaScript that Emscripten writes.
addToLibrary({
  // Each thread would await its mail by Atomics.waitAsync, which never ends and so keeps a disposed
  // world's memory for good. Without it, mail comes by postMessage.
  _emscripten_thread_mailbox_await: () => {},

  // Embind pops a pointer and then its destructor, and webpack 5.114's minifier swaps the two.
  $runDestructors: (pairs) => {
    for (let at = pairs.length - 2; at >= 0; at -= 2) pairs[at](pairs[at + 1]);
    pairs.length = 0;
  },
});
