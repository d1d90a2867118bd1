import type * as decant from 'decant';
import type { ReactNode, Ref } from 'react';
import { ColliderMember } from './members/collider-member.js';
import type { NodesProp } from './members/nodes.js';
import { type GroupProps, ModelGroup } from './model-group.js';
import { useMember } from './use-member.js';

export interface ColliderProps extends GroupProps {
  /** Its collider, or null until it has a model and that is ready. */
  readonly ref?: Ref<decant.Collider>;
  /** Parts that are not solid to liquid. Vessels and colliders inside it need not be named. */
  readonly ignore?: NodesProp;
}

/** Makes an obstacle of the meshes inside it. */
export function Collider({ ref, ignore, ...groupProps }: ColliderProps): ReactNode {
  const member = useMember('<Collider>', ColliderMember, { shape: { ignore } }, ref);
  return <ModelGroup member={member} props={groupProps} />;
}
