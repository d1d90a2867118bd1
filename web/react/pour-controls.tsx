import { useThree } from '@react-three/fiber';
import * as decantThree from 'decant/three';
import { type ReactNode, type Ref, useImperativeHandle, useLayoutEffect, useState } from 'react';
import type { Camera } from 'three';
import { useFluidScope } from './context.js';
import { checkFlag, checkNames, within } from './errors.js';
import { checkListeners } from './events.js';
import { useLatest, useStable } from './props.js';

export interface PourControlsProps extends decantThree.PourControlsOptions {
  readonly ref?: Ref<decantThree.PourControls>;
  /** While false, input is ignored and anything held is set down. Default true. */
  readonly enabled?: boolean;
  /** By default it is the canvas's camera, whichever that is at the time. */
  readonly camera?: Camera;
  readonly onGrab?: (event: decantThree.PourControlsEventMap['grab']) => void;
  readonly onRelease?: (event: decantThree.PourControlsEventMap['release']) => void;
}

const COMPONENT = '<PourControls>';
const PROPS = ['ref', 'enabled', 'camera', 'hints', 'onGrab', 'onRelease'];

/** Lets a visitor carry and tip the vessels, by mouse, touch or keyboard. */
export function PourControls(props: PourControlsProps): ReactNode {
  const { ref, enabled = true, onGrab, onRelease } = props;
  const { root, state } = useFluidScope(COMPONENT);
  const { view } = state;
  const camera = useThree((three) => props.camera ?? three.camera);
  const canvas = useThree((three) => three.gl.domElement);
  const invalidate = useThree((three) => three.invalidate);
  const hints = useStable(props.hints);
  const latest = useLatest({ camera, onGrab, onRelease });
  const [controls, setControls] = useState<decantThree.PourControls | null>(null);
  checkNames(COMPONENT, props, (name) => PROPS.includes(name));
  checkListeners(COMPONENT, { onGrab, onRelease });

  useLayoutEffect(() => {
    const create = () =>
      new decantThree.PourControls(view, latest.current.camera, canvas, { hints });
    const made = within(COMPONENT, create);
    made.addEventListener('grab', (event) => {
      root.held.add(event.body);
      latest.current.onGrab?.(event);
    });
    made.addEventListener('release', (event) => {
      root.held.delete(event.body);
      latest.current.onRelease?.(event);
    });
    setControls(made);
    return () => made.dispose();
  }, [root, view, canvas, hints, latest]);

  useLayoutEffect(() => {
    if (!controls) return;
    controls.camera = camera;
    controls.enabled = within(COMPONENT, () => checkFlag('enabled', enabled));
    invalidate();
  }, [controls, camera, enabled, invalidate]);

  useImperativeHandle<typeof controls, typeof controls>(ref, () => controls, [controls]);
  return null;
}
