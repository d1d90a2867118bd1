import { type Group, Quaternion, Vector3 } from 'three';

const createPose = () => ({ position: new Vector3(), quaternion: new Quaternion() });

type Pose = ReturnType<typeof createPose>;

function copyPose(from: Pose, to: Pose): void {
  to.position.copy(from.position);
  to.quaternion.copy(from.quaternion);
}

/**
 * Where a vessel stood before a hand took it. No hand holds a new body, so one that was made in the
 * middle of a pour would otherwise hang there, tipped over.
 */
export class Home {
  readonly #group: Group;
  readonly #home = createPose();
  readonly #beforeUpdate = createPose();
  #isAway = false;

  constructor(group: Group) {
    this.#group = group;
  }

  beforeUpdate(): void {
    copyPose(this.#group, this.#beforeUpdate);
    if (!this.#isAway) copyPose(this.#group, this.#home);
  }

  /** An update moves the group only by a hand, which may be setting down what was let go. */
  afterUpdate(isHeld: boolean): void {
    const { position, quaternion } = this.#beforeUpdate;
    const isStill =
      position.equals(this.#group.position) && quaternion.equals(this.#group.quaternion);
    this.#isAway = isHeld || !isStill;
  }

  putBack(): void {
    if (this.#isAway) copyPose(this.#home, this.#group);
    this.#isAway = false;
  }
}
