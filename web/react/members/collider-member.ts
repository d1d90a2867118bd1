import type { Collider } from 'decant';
import type { FluidView } from 'decant/three';
import type { Object3D } from 'three';
import { ModelMember, type ModelMemberOptions } from './model-member.js';

export class ColliderMember extends ModelMember<ModelMemberOptions, Collider> {
  protected add(view: FluidView, _: ModelMemberOptions, ignore: (Object3D | string)[]): Collider {
    return view.addCollider(this.group, { ignore });
  }

  protected addAsync(
    view: FluidView,
    _: ModelMemberOptions,
    ignore: (Object3D | string)[],
    signal: AbortSignal,
  ): Promise<Collider> {
    return view.addColliderAsync(this.group, { ignore, signal });
  }
}
