import { useFrame, useThree } from '@react-three/fiber';
import { useLayoutEffect, useRef } from 'react';
import { useFluidScope } from './context.js';
import { errorOf, useErrorBoundary } from './errors.js';
import { type BodyEventProps, checkListeners, useBodyEvents } from './events.js';
import { useLatest } from './props.js';

interface FramesProps {
  readonly paused: boolean;
  readonly listeners: BodyEventProps;
  readonly onSleep: (() => void) | undefined;
  readonly onWake: (() => void) | undefined;
}

/** The first frame after a rest is given all the time since the last, and takes this much of it, s. */
const FIRST_FRAME = 1 / 60;

/** Updates the view in every frame, asks for frames while it needs them, and relays its events. */
export function Frames({ paused, listeners, onSleep, onWake }: FramesProps): null {
  const { root, state } = useFluidScope('<Fluid>');
  const { world, view } = state;
  const invalidate = useThree((three) => three.invalidate);
  const fail = useErrorBoundary();
  const latest = useLatest({ onSleep, onWake });
  const hasRested = useRef(true);
  checkListeners('<Fluid>', { onSleep, onWake });
  useBodyEvents('<Fluid>', world, listeners);

  useLayoutEffect(() => {
    const sleep = () => latest.current.onSleep?.();
    const wake = () => {
      invalidate();
      latest.current.onWake?.();
    };
    root.enter(state);
    view.addEventListener('sleep', sleep);
    view.addEventListener('wake', wake);
    // This also runs as the tree is shown again, and no time has passed for it while it was hidden.
    hasRested.current = true;
    return () => {
      view.removeEventListener('sleep', sleep);
      view.removeEventListener('wake', wake);
    };
  }, [root, state, view, latest, invalidate]);

  /** Later callbacks of a frame may move a vessel, and its rendering may leave more to refine. */
  function afterRendering(): void {
    const hasMoved = [...root.members].some((member) => member.hasMoved());
    if (hasMoved || view.refining) invalidate();
  }

  useFrame(({ frameloop }, delta) => {
    const dt = Math.max(hasRested.current ? Math.min(delta, FIRST_FRAME) : delta, 0);
    try {
      for (const member of root.members) member.check();
      view.update(paused ? 0 : dt);
      hasRested.current = frameloop === 'demand' && (paused || view.sleeping);
    } catch (error) {
      fail(errorOf('<Fluid>', error));
      return;
    }
    for (const member of root.members) member.afterUpdate();
    if (hasRested.current) queueMicrotask(afterRendering);
    else invalidate();
  });
  return null;
}
