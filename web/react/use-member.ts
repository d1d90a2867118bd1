import { type Ref, useInsertionEffect, useLayoutEffect, useState } from 'react';
import { useFluidScope } from './context.js';
import { useErrorBoundary } from './errors.js';
import type { Member } from './members/member.js';
import type { Root } from './members/root.js';

/** Gives a ref a value, as React does for an element. Returns how to take it away again. */
function attach<Value>(ref: Ref<Value>, value: Value | null): () => void {
  if (!ref || value === null) return () => {};
  if (typeof ref === 'function') {
    const cleanUp = ref(value);
    return typeof cleanUp === 'function' ? cleanUp : () => ref(null);
  }
  ref.current = value;
  return () => {
    ref.current = null;
  };
}

/** Keeps a member for as long as the component is mounted, and `ref` on the member's value. */
export function useMember<Options, Value, Kind>(
  component: string,
  Class: new (root: Root, component: string) => Kind & Member<Options, Value>,
  options: NoInfer<Options>,
  ref: Ref<NoInfer<Value>> = null,
): Kind {
  const { root, state } = useFluidScope(component);
  const fail = useErrorBoundary();
  const [member] = useState(() => new Class(root, component));

  // Of all effects, only this kind is left alone until the component is really unmounted.
  useInsertionEffect(() => {
    member.onError = fail;
    root.members.add(member);
    return () => {
      root.members.delete(member);
      member.unmount();
    };
  }, [root, member, fail]);

  useLayoutEffect(() => {
    root.enter(state);
    member.show(options);
    return () => member.hide();
  });

  useLayoutEffect(() => {
    let detach = () => {};
    const stop = member.watch((value) => {
      detach();
      detach = attach(ref, value);
    });
    return () => {
      stop();
      detach();
    };
  }, [member, ref]);

  return member;
}
