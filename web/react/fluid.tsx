import { useThree } from '@react-three/fiber';
import type { FloorPlane, WorldOptions } from 'decant';
import type { FluidViewOptions } from 'decant/three';
import {
  type ReactNode,
  type Ref,
  useEffect,
  useImperativeHandle,
  useInsertionEffect,
  useLayoutEffect,
  useMemo,
  useState,
} from 'react';
import { FluidContext } from './context.js';
import { checkFlag, checkNames, useErrorBoundary, within } from './errors.js';
import { type BodyEventProps, EVENT_PROPS } from './events.js';
import { Frames } from './frames.js';
import { type FluidState, Root } from './members/root.js';
import { split, useStable } from './props.js';
import { KEEPER_OPTIONS, WorldKeeper } from './world-keeper.js';

/** The options of `FluidWorld.create` and of `FluidView`. */
export interface FluidProps extends Omit<WorldOptions, 'floor'>, FluidViewOptions, BodyEventProps {
  /** What `useFluid()` gives, or null until the world has loaded. */
  readonly ref?: Ref<FluidState>;
  /** `true` for a level floor at y = 0, or its height in metres, or planes. Default none. */
  readonly floor?: boolean | number | readonly FloorPlane[];
  /** While true, no time passes, and each frame shows the world as it is. Default false. */
  readonly paused?: boolean;
  /** Another frame would look like the last. */
  readonly onSleep?: () => void;
  /** Something has stirred since. */
  readonly onWake?: () => void;
  /** They are mounted once the world has loaded. */
  readonly children?: ReactNode;
}

/** Owns a world and its view, and advances them with the frames of the `<Canvas>` that it is in. */
export function Fluid(props: FluidProps): ReactNode {
  const { ref, children, paused = false, onSleep, onWake, ...others } = props;
  const [listeners, options] = split(others, EVENT_PROPS);
  const invalidate = useThree((three) => three.invalidate);
  const fail = useErrorBoundary();
  const [state, setState] = useState<FluidState | null>(null);
  const [keeper] = useState(() => new WorldKeeper(setState, fail));
  const [root] = useState(() => new Root(invalidate));
  const scope = useMemo(() => state && { root, state }, [root, state]);
  checkNames('<Fluid>', options, (name) => KEEPER_OPTIONS.includes(name));
  within('<Fluid>', () => checkFlag('paused', paused));

  // StrictMode and Activity end the second of these and not the first, which lasts until a real
  // unmount. There the second ends last, along with the children's effects, which may need the world.
  useInsertionEffect(() => keeper.hold(), [keeper]);
  useEffect(() => keeper.hold(), [keeper]);

  useLayoutEffect(() => keeper.configure(options));
  useEffect(() => {
    if (state) keeper.retireBefore(state);
  }, [keeper, state]);

  const shown = useStable({ ...options, material: undefined, paused });
  useLayoutEffect(() => invalidate(), [invalidate, shown]);
  useImperativeHandle<typeof state, typeof state>(ref, () => state, [state]);

  if (!scope) return null;
  return (
    <FluidContext value={scope}>
      <primitive key={scope.state.view.uuid} object={scope.state.view} />
      {children}
      {/* After the children, so that their own frame callbacks have moved things by then. */}
      <Frames paused={paused} listeners={listeners} onSleep={onSleep} onWake={onWake} />
    </FluidContext>
  );
}
