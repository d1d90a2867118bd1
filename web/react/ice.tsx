import type { FloatingBody, LiquidBody } from 'decant';
import type { IceOptions } from 'decant/three';
import { type ReactNode, type Ref, type RefObject, use } from 'react';
import { VesselContext } from './context.js';
import { checkNames } from './errors.js';
import { IceMember } from './members/ice-member.js';
import { useMember } from './use-member.js';

export interface IceProps extends IceOptions {
  /** Its cubes. One that has melted away is `removed`. */
  readonly ref?: Ref<readonly FloatingBody[]>;
  /** What it goes in. By default that is the `<Vessel>` round it, or else the only one there is. */
  readonly body?: LiquidBody | RefObject<LiquidBody | null> | null;
}

const PROPS = ['count', 'size', 'melts', 'temperature', 'body'];

/** Cubes of ice in a vessel. Another `count` adds or removes some, and leaves the rest as they lie. */
export function Ice({ ref, ...options }: IceProps): ReactNode {
  checkNames('<Ice>', options, (name) => PROPS.includes(name));
  useMember('<Ice>', IceMember, { ...options, parent: use(VesselContext) }, ref);
  return null;
}
