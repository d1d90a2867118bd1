import type { ThreeElements } from '@react-three/fiber';
import { type ReactNode, useInsertionEffect } from 'react';
import type { Group } from 'three';
import { checkNames } from './errors.js';
import { isPoseProp, type Pose } from './members/pose.js';
import { split } from './props.js';

/** The props of a `<group>`, such as `position` and `onClick`, and the meshes as its children. */
export type GroupProps = Omit<ThreeElements['group'], 'ref' | 'args'>;

interface ModelGroupProps {
  readonly member: { readonly component: string; readonly group: Group; readonly pose: Pose };
  readonly props: GroupProps;
}

/** The props that React Three Fiber reads itself, and does not assign to an object. */
const FIBER_PROPS =
  /^(attach|dispose|on(Update|Pointer.+|(Double)?Click|ContextMenu|Wheel|Lost.+))$/;

/** The group of a vessel or a collider. */
export function ModelGroup({ member, props }: ModelGroupProps): ReactNode {
  checkNames(member.component, props, (name) => name in member.group || FIBER_PROPS.test(name));
  const names = Object.keys(props).filter(isPoseProp) as (keyof GroupProps)[];
  const [pose, others] = split(props, names);
  // Before any layout effect, in which a vessel inside this group would measure itself.
  useInsertionEffect(() => member.pose.apply(pose));
  return <primitive {...others} object={member.group} />;
}
