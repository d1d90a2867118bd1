// Emscripten has each thread await its mail by Atomics.waitAsync, which never ends and so keeps a
// disposed world's memory for good. Without it, mail comes by postMessage.
addToLibrary({ _emscripten_thread_mailbox_await: () => {} });
