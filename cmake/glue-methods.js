// Embind builds each of some two hundred methods as a module starts, which is a fifth of the wait
// for a world. Here each is built when it is first asked for. No two may have the same name.
// The runs in which Emscripten lists the methods, for typings and invokers, keep its own way.
if (!EMBIND_GEN_MODE) {
  addToLibrary({
    _embind_register_class_function__deps: [
      '$craftInvokerFunction',
      '$embind__requireFunction',
      '$heap32VectorToArray',
      '$readLatin1String',
      '$registeredTypes',
    ],
    _embind_register_class_function: (
      classId,
      rawName,
      count,
      typeIds,
      signature,
      invoker,
      target,
    ) => {
      const owner = registeredTypes[classId];
      const methods = owner.registeredClass.instancePrototype;
      const name = readLatin1String(rawName);
      Object.defineProperty(methods, name, {
        configurable: true,
        enumerable: true,
        get: () => {
          const types = heap32VectorToArray(count, typeIds).map((id) => registeredTypes[id]);
          const invoke = embind__requireFunction(signature, invoker);
          const value = craftInvokerFunction(name, types, owner, invoke, target);
          Object.defineProperty(methods, name, { value, writable: true });
          return value;
        },
      });
    },
  });
}
