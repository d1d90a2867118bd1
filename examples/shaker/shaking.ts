import { MathUtils, type Object3D, Vector3 } from 'three';

/** A bartender's shake: strokes a second, how far each goes in metres, and the lean in radians. */
const STROKE = { rate: 3.6, reach: 0.065, lean: 0.6 };
/** How far from its place on the counter it can be held, m. */
const REACH = { low: new Vector3(-0.1, 0, 0), high: new Vector3(0.04, 0.21, 0) };
/** It is shaken about this height over the counter, m. */
const HELD = 0.1;
/** The spring that holds a phone's shaker in view is slower than any shake, rad/s. */
const TETHER = 7;
/** From its base to where the hands are, m. */
const GRIP = 0.09;

/** Moves a shaker as a pointer, a phone or a bartender does, and sets it down again. */
export class Shaking {
  readonly #object: Object3D;
  readonly #home: Vector3;
  /** From its place on the counter, m. */
  readonly #offset = new Vector3();
  #dragged: Vector3 | undefined;
  readonly #phone = { acceleration: new Vector3(), velocity: new Vector3(), offset: new Vector3() };
  /** How much longer the phone or the bartender holds it, s. */
  #held = { phone: 0, bartender: 0 };
  /** From 0 to 1, as the bartender gets going. */
  #vigor = 0;
  #time = 0;

  constructor(object: Object3D) {
    this.#object = object;
    this.#home = object.position.clone();
  }

  get isAtRest(): boolean {
    const { phone, bartender } = this.#held;
    return !this.#dragged && phone + bartender === 0 && this.#offset.lengthSq() === 0;
  }

  /** A pointer has taken it this far, in metres, or has let go. */
  drag(offset: Vector3 | undefined): void {
    this.#dragged = offset;
  }

  /** A phone's acceleration without gravity, m/s². Its screen is the scene's x and y. */
  feel({ x, y }: DeviceMotionEventAcceleration): void {
    this.#phone.acceleration.set(x ?? 0, y ?? 0, 0);
    if (this.#phone.acceleration.length() > 6) this.#held.phone = 0.6;
  }

  shakeFor(seconds: number): void {
    this.#held.bartender = seconds;
  }

  update(dt: number): void {
    if (this.isAtRest) return;
    const held = this.#held;
    this.#time += dt;
    this.#vigor = MathUtils.damp(this.#vigor, held.bartender > 0 ? 1 : 0, 7, dt);
    const isLifted = held.phone + held.bartender > 0 || this.#vigor > 0.1;
    const aim = this.#dragged?.clone() ?? new Vector3(0, isLifted ? HELD : 0, 0);
    this.#offset.lerp(
      aim.clamp(REACH.low, REACH.high),
      1 - Math.exp((this.#dragged ? -35 : -6) * dt),
    );
    if (aim.lengthSq() === 0 && this.#offset.length() < 1e-4) this.#offset.setScalar(0);
    held.phone = Math.max(held.phone - dt, 0);
    held.bartender = Math.max(held.bartender - dt, 0);

    // Nothing moves it through the counter, since all fades out as it comes down.
    const aloft = Math.min(this.#offset.y / HELD, 1);
    const phase = 2 * Math.PI * STROKE.rate * this.#time;
    const { position, rotation } = this.#object;
    rotation.set(0, 0, aloft * this.#vigor * (STROKE.lean + 0.16 * Math.cos(phase)));
    position
      .set(0, aloft * this.#vigor * STROKE.reach * Math.sin(phase) - GRIP, 0)
      .applyEuler(rotation);
    position.addScaledVector(this.#followPhone(dt), aloft).add(this.#offset).add(this.#home);
    position.y += GRIP;
  }

  #followPhone(dt: number): Vector3 {
    const { acceleration, velocity, offset } = this.#phone;
    velocity.addScaledVector(acceleration, dt).addScaledVector(offset, -(TETHER ** 2) * dt);
    velocity.multiplyScalar(Math.exp(-TETHER * dt));
    return offset.addScaledVector(velocity, dt).clampLength(0, 0.8 * HELD);
  }
}
