import { MeshVessel, media, RevolvedVessel } from 'decant';
import { lathe, trianglesIn, walled } from '../support/meshes.js';
import { at, bottle, cylinder, profile, random, tipped } from '../support/shapes.js';

const PROFILES = [
  cylinder(),
  bottle,
  cylinder(0.004, 0.1),
  cylinder(0.15, 0.01),
  profile([0, 0], [0.05, 0.06]),
  profile([0, 0], [0.04, 0], [0.005, 0.05], [0.04, 0.1]),
  profile([0, 0], [0.04, 0], [0.04, 0.06], [0.02, 0.06], [0.01, 0.04]),
  profile([0, 0.05], [0.04, 0.09], [0.042, 0.09], [0.003, 0.045], [0.003, 0.003], [0.03, 0]),
];
const MESHES = [cylinder(), bottle].map((inside) => trianglesIn(lathe(walled(inside), 12)));

/** Seeded values that the API accepts. A share of them, `wildness`, is as extreme as it allows. */
export class Dice {
  constructor(seed, wildness) {
    this.next = random(seed);
    // The first numbers of neighbouring seeds are alike.
    for (let i = 0; i < 3; i++) this.next();
    this.wildness = wildness;
  }

  chance = (share) => this.next() < share;
  between = (low, high) => low + (high - low) * this.next();
  index = (count) => Math.floor(this.next() * count);
  pick = (list) => list[this.index(list.length)];
  maybe = (value) => (this.chance(0.5) ? value : undefined);
  list = (most, make) => Array.from({ length: 1 + this.index(most) }, (_, i) => make(i));
  isWild = () => this.chance(this.wildness);

  /** Even in its logarithm, between the usual pair or else the extreme one. */
  size(usual, extreme = usual) {
    const [low, high] = this.isWild() ? extreme : usual;
    return this.chance(0.1) ? this.pick([low, high]) : low * (high / low) ** this.next();
  }

  vector(usual, extreme = usual) {
    const size = this.size([usual / 2, usual], [usual / 1e6, extreme]);
    return at(...[0, 1, 2].map(() => (this.chance(0.2) ? 0 : this.between(-size, size))));
  }

  /** Mostly within a few centimetres of a place where things meet. */
  point(near = at(0, 0.1)) {
    const { x, y, z } = this.vector(this.pick([0.02, 0.02, 0.15]), 1e8);
    return at(near.x + x, near.y + y, near.z + z);
  }

  rotation() {
    if (this.chance(0.6)) return tipped(this.pick([0, 0, 0, 30, 90, 180, this.between(0, 130)]));
    return { ...this.vector(1), w: this.between(-1, 1) };
  }

  pose = (near) => ({ position: this.point(near), rotation: this.rotation() });
  gravity = () => this.pick([at(0, -9.81), at(0, 9.81), at(0, 0), this.vector(10, 1e4)]);
  volume = () => this.size([1e-6, 4e-4], [1e-18, 1e3]);
  length = () => this.size([0.005, 0.05], [1e-6, 1e3]);
  temperature = () => this.size([260, 370], [173.15, 2000]);
  solute = () => this.pick(['dye', 'salt', '']);

  medium() {
    const usual = this.pick(Object.values(media));
    if (!this.isWild()) return usual;
    return {
      ...usual,
      phase: this.pick(['aqueous', 'oil', 'a', 'b']),
      density: 10 ** this.between(-3, 6),
      viscosity: this.pick([0, 10 ** this.between(-9, 12)]),
      surfaceTension: this.pick([0, 10 ** this.between(-6, 2)]),
      contactAngle: this.pick([0, Math.PI, this.between(0, Math.PI)]),
      heatCapacity: this.size([50, 1e5]),
      alcohol: this.next(),
      fizz: this.next(),
      foamLife: this.pick([0, this.size([1e-6, 1e6])]),
    };
  }

  liquid = () => ({
    medium: this.medium(),
    temperature: this.maybe(this.temperature()),
    concentrations: this.maybe({ [this.solute()]: this.size([0.1, 10], [1e-20, 1e20]) }),
  });

  portion = () => ({ ...this.liquid(), volume: this.volume() });

  vessel() {
    if (this.chance(0.15)) return new MeshVessel(this.pick(MESHES));
    const scale = this.size([0.7, 1.3], [0.01, 100]);
    return new RevolvedVessel(this.pick(PROFILES).map(({ x, y }) => at(x * scale, y * scale)));
  }

  extents = () => at(this.length(), this.length(), this.length());

  solid = () =>
    this.pick([
      { type: 'sphere', radius: this.length() / 2 },
      { type: 'box', size: this.extents() },
      { type: 'capsule', radius: this.length() / 3, length: this.length() },
    ]);

  convex = () => {
    const { x, y, z } = this.extents();
    const coordinate = (_, i) => [x, y, z][i % 3] * this.pick([0, 1, this.next()]);
    return {
      type: 'convex',
      positions: Array.from({ length: 3 * this.pick([4, 9, 150]) }, coordinate),
    };
  };

  obstacle = () =>
    this.pick([
      this.solid(),
      this.solid(),
      { type: 'plane', normal: this.vector(1), offset: -this.length() },
      { type: 'mesh', ...this.pick(MESHES) },
    ]);

  /** The same arguments with one value, at any depth, replaced by one that is probably wrong. */
  spoil(value, strangers) {
    const keys = isPlain(value) ? Object.keys(value) : [];
    if (keys.length === 0 || this.chance(0.2)) {
      const numbers = [Number.NaN, Infinity, -Infinity, -1, 1e300, 10n];
      return this.pick([...numbers, 'text', null, undefined, true, {}, [], () => {}, ...strangers]);
    }
    const key = this.pick(keys);
    const copy = Array.isArray(value) ? [...value] : { ...value };
    return Object.assign(copy, { [key]: this.spoil(value[key], strangers) });
  }
}

export const isPlain = (value) => Array.isArray(value) || value?.constructor === Object;
