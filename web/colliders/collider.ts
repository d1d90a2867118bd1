import type { Fields } from '../base/checks.js';
import { checkPose } from '../base/placement.js';
import { Movable } from '../handles/movable.js';
import type { Job, Steps } from '../shapes/job.js';
import { checkColliderOptions } from './collider-options.js';

/** An obstacle to all that flows. It moves only as it is told to. */
export class Collider extends Movable {
  /** @internal */
  protected get noun(): string {
    return 'collider';
  }
}

/** @internal A mesh that has been prepared takes its pose from `poseNow`, if that is given. */
export function* addCollider(job: Job, options: unknown, poseNow?: () => Fields): Steps<Collider> {
  const { link } = job;
  const { shape, position, rotation } = checkColliderOptions(options);
  yield;
  if (!('indices' in shape)) {
    const { type, vector, length } = shape;
    return link.added(Collider, link.core.addCollider(type, vector, length, position, rotation));
  }
  const mesh = yield* job.prepare((core, id) =>
    core.readCollider(id, shape.positions, shape.indices),
  );
  const pose = poseNow ? checkPose(poseNow()) : { position, rotation };
  return link.added(Collider, link.core.addMeshCollider(mesh, pose.position, pose.rotation));
}
