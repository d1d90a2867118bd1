import type { FluidEventMap, FluidEventType, FluidWorld } from 'decant';
import { useLayoutEffect } from 'react';
import { rejectProp, within } from './errors.js';
import { useLatest } from './props.js';

/** The world's events. A `<Vessel>` hears those of its own body, and a `<Fluid>` hears all. */
export interface BodyEventProps {
  readonly onPourStart?: (event: FluidEventMap['pourstart']) => void;
  readonly onPourEnd?: (event: FluidEventMap['pourend']) => void;
  readonly onReceive?: (event: FluidEventMap['receive']) => void;
  readonly onFull?: (event: FluidEventMap['full']) => void;
  readonly onOverflow?: (event: FluidEventMap['overflow']) => void;
  readonly onEmpty?: (event: FluidEventMap['empty']) => void;
  readonly onSettle?: (event: FluidEventMap['settle']) => void;
  readonly onGlug?: (event: FluidEventMap['glug']) => void;
  readonly onSplash?: (event: FluidEventMap['splash']) => void;
  readonly onClink?: (event: FluidEventMap['clink']) => void;
  readonly onMelt?: (event: FluidEventMap['melt']) => void;
}

type AnyEvent = FluidEventMap[FluidEventType];

const EVENT_TYPES = {
  onPourStart: 'pourstart',
  onPourEnd: 'pourend',
  onReceive: 'receive',
  onFull: 'full',
  onOverflow: 'overflow',
  onEmpty: 'empty',
  onSettle: 'settle',
  onGlug: 'glug',
  onSplash: 'splash',
  onClink: 'clink',
  onMelt: 'melt',
} as const satisfies Record<keyof BodyEventProps, FluidEventType>;

export const EVENT_PROPS = Object.keys(EVENT_TYPES) as (keyof BodyEventProps)[];

export function checkListeners(component: string, listeners: object): void {
  for (const [name, listener] of Object.entries(listeners)) {
    if (listener === undefined || listener === null || typeof listener === 'function') continue;
    within(component, () => rejectProp(name, listener, 'pass a function'));
  }
}

/** Calls the latest `listeners` with the events of each body that `hears` accepts. */
export function useBodyEvents(
  component: string,
  world: FluidWorld,
  listeners: BodyEventProps,
  hears: (body: AnyEvent['body']) => boolean = () => true,
): void {
  checkListeners(component, listeners);
  const latest = useLatest({ listeners, hears });
  useLayoutEffect(() => {
    const removers = EVENT_PROPS.map((name) => {
      const relay = (event: AnyEvent) => {
        const listener = latest.current.listeners[name] as ((event: AnyEvent) => void) | undefined;
        if (listener && latest.current.hears(event.body)) listener(event);
      };
      world.addEventListener(EVENT_TYPES[name], relay);
      return () => world.removeEventListener(EVENT_TYPES[name], relay);
    });
    return () => {
      for (const remove of removers) remove();
    };
  }, [world, latest]);
}
