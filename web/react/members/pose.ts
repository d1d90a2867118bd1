import { applyProps } from '@react-three/fiber';
import type { Group } from 'three';
import { isEqual } from '../props.js';

type Props = Readonly<Record<string, unknown>>;

/** The props that set each part of a pose, such as `position` and `position-x`, and its default. */
const PARTS = [
  { names: /^position(-|$)/, usual: { position: 0 } },
  { names: /^(rotation|quaternion)(-|$)/, usual: { quaternion: [0, 0, 0, 1] } },
  { names: /^scale(-|$)/, usual: { scale: 1 } },
];

function propsNamed(names: RegExp, props: Props): Props {
  return Object.fromEntries(Object.entries(props).filter(([name]) => names.test(name)));
}

export function isPoseProp(name: string): boolean {
  return PARTS.some(({ names }) => names.test(name));
}

/**
 * Gives a group the pose that its props say, but only when they change. React Three Fiber would set
 * it again for an equal `Vector3`, or when a list is reordered, and so undo what a hand has done.
 */
export class Pose {
  readonly #group: Group;
  #props: Props = {};
  /** What the `capacity` of a vessel has multiplied its scale by. */
  #growth = 1;
  /** The length of its scale, before any growth that has yet to be noted. */
  #size = 1;

  constructor(group: Group) {
    this.#group = group;
  }

  apply(props: Props): void {
    for (const { names, usual } of PARTS) {
      const own = propsNamed(names, props);
      if (isEqual(own, propsNamed(names, this.#props))) continue;
      applyProps(this.#group, usual);
      applyProps(this.#group, own);
      if ('scale' in usual) this.#group.scale.multiplyScalar(this.#growth);
    }
    this.#props = props;
    this.expectGrowth();
  }

  /** Call it before adding a vessel that has a `capacity`, and `noteGrowth` once that is done. */
  expectGrowth(): void {
    this.#size = this.#group.scale.length();
  }

  /** Notes how the group has been rescaled, so that a later `scale` prop is relative to that. */
  noteGrowth(): void {
    this.#growth *= this.#group.scale.length() / this.#size || 1;
  }

  /** Goes back to the model's own size. */
  forgetGrowth(): void {
    this.#group.scale.divideScalar(this.#growth);
    this.#growth = 1;
  }
}
