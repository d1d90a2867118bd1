import { type BufferGeometry, type Mesh, type Object3D, Vector4 } from 'three';
import type { DrawnFrame } from '../drawn-frame.js';
import type { Cavity } from '../liquid/cavities.js';
import { type LiquidUniforms, NO_LEVEL } from '../liquid/liquid-uniforms.js';
import type { RetiredMaterials } from '../retired-materials.js';
import { Aeration } from './aeration.js';
import { Bubbles } from './bubbles.js';
import { Plume } from './plume.js';
import { showStrata } from './strata.js';
import { TopLayer } from './top-layer.js';

/** Fizz keeps a collar of bubbles up to this deep on a drink, if they last this many seconds. m. */
const COLLAR = { depth: 1.1e-3, life: 30 };
/** The fizz that a pour stirs up dies down in this time, s. */
const CALMING_TIME = 6;
/** A drink that is left alone goes flat in this time, so that its view can sleep. s. */
const FIZZING_TIME = 40;

/** After a rest, what has happened is taken to have happened in no more than this, s. */
const LONGEST_WAKING = 1 / 30;

const change = new Vector4();

/**
 * What is drawn in a vessel's top layer but not simulated: spreading dye and bubbles. It only
 * watches what the core draws, and keeps the world's time.
 */
export class VesselDetail {
  readonly #layer = new TopLayer();
  readonly #plume = new Plume();
  readonly #uniforms: LiquidUniforms;
  readonly #cavity: Cavity;
  readonly #parent: Object3D & { geometry: BufferGeometry };
  #air: { bubbles: Bubbles; aeration: Aeration } | undefined;
  /** When it was last animated; none before its first frame. */
  #time: number | undefined;
  #gained = 0;
  #glugs = 0;
  #stir = 0;
  /** Since its body was last awake, s. */
  #rested = 0;
  #isOverLens = false;
  #isLively = false;
  #hasJumped = false;

  constructor(
    parent: Object3D & { geometry: BufferGeometry },
    uniforms: LiquidUniforms,
    cavity: Cavity,
  ) {
    this.#parent = parent;
    this.#uniforms = uniforms;
    this.#cavity = cavity;
    uniforms.liquidSplash.value = this.#layer.splash;
    uniforms.liquidUnmixed.value = this.#plume.unmixed;
    uniforms.liquidPlume.value = this.#plume.place;
    uniforms.liquidPlumeWeights.value = this.#plume.weights;
    uniforms.liquidLook.value = this.#layer.look;
  }

  /** Whether it will look different later. */
  get isLively(): boolean {
    return this.#isLively;
  }

  /** Nothing while it has none. */
  get bubbles(): Mesh | undefined {
    const object = this.#air?.bubbles.object;
    return object?.geometry.instanceCount ? object : undefined;
  }

  /** Takes in what was last drawn of its body. One that `isAsleep` has only cooled or settled. */
  observe(frame: DrawnFrame, isAsleep: boolean): void {
    const layer = this.#layer;
    const { index, volume } = layer;
    change.copy(layer.look).negate();
    layer.read(frame);
    if (!isAsleep) this.#rested = 0;
    this.#uniforms.liquidTopLayer.value = layer.firstVertex;
    this.#uniforms.liquidLevel.value = layer.volume > 0 ? layer.level : NO_LEVEL;
    const collar = COLLAR.depth * Math.min((this.#fizz * layer.foamLife) / COLLAR.life, 1);
    this.#uniforms.liquidHead.value = Math.max(layer.head, collar);
    this.#uniforms.liquidDew.value = frame.surface.dew;
    this.#uniforms.liquidAir.value = frame.surface.airTurbidity;
    showStrata(frame, this.#uniforms);
    if (layer.index !== index || layer.volume === 0 || volume === 0) {
      this.#plume.clear();
      return;
    }
    // What `add` puts in has not fallen in anywhere, and shows at once.
    if (layer.splash.w === 0) return;
    const gained = Math.max(layer.volume - volume, 0);
    // Strata already show where it has gone.
    if (frame.strata.length === 0) this.#plume.feed(layer, change.add(layer.look), gained);
    this.#gained += gained;
  }

  /** Its next moment is made up from what is then drawn of its body, and from nothing before. */
  forgetPast(): void {
    this.#hasJumped = true;
  }

  /** Brings it to the world's time. Returns whether it will look different later. */
  animate(time: number, isCalm: boolean): boolean {
    const layer = this.#layer;
    if (this.#hasJumped) this.#startAt(time, isCalm);
    // A drink that is there from the start has been fizzing for a while.
    const dt =
      this.#time === undefined
        ? 2
        : Math.min(time - this.#time, this.#isLively ? Infinity : LONGEST_WAKING);
    if (this.#time === undefined) this.#glugs = layer.glugs;
    this.#time = time;
    this.#isLively = false;
    // Every wave's frequency is a whole number of rad/s, so the time can wrap and stay precise.
    this.#uniforms.liquidPhase.value = time % (2 * Math.PI);
    if (layer.volume === 0) return false;

    const fizz = this.#fizz;
    const fizzes = fizz > 0 && !isCalm && this.#rested < FIZZING_TIME;
    if (isCalm) {
      layer.splash.w = 0;
      this.#plume.clear();
    } else if (dt > 0) {
      this.#aerate(fizz * Math.max(1 - this.#rested / FIZZING_TIME, 0), time, dt);
    }
    this.#rested += dt;
    const spreads = this.#plume.spread(layer, dt);
    const bubbles = this.#air?.bubbles.showAt(time, this.#isOverLens) ?? false;
    this.#gained = 0;
    this.#isLively = spreads || bubbles || fizzes;
    return this.#isLively;
  }

  /** A lens is drawn after the opaque list, and the bubbles in it must come later still. */
  setOverLens(isOverLens: boolean): void {
    this.#isOverLens = isOverLens;
  }

  dispose(retired: RetiredMaterials): void {
    this.#air?.bubbles.dispose(retired);
  }

  /** Under a lid or a narrow neck, the gas that has left holds back the rest. */
  get #fizz(): number {
    const { fizz, openArea, area } = this.#layer;
    return fizz * Math.min(openArea / Math.max(area, 1e-12), 1);
  }

  #startAt(time: number, isCalm: boolean): void {
    const layer = this.#layer;
    this.#hasJumped = false;
    this.#time = time;
    this.#glugs = layer.glugs;
    this.#stir = layer.splash.w;
    this.#gained = this.#rested = 0;
    this.#plume.clear();
    this.#air?.bubbles.clear();
    const hasBubbles = this.#fizz > 0 || this.#stir > 0 || layer.air > 0;
    if (isCalm || layer.volume === 0 || !hasBubbles) return;
    this.prepareBubbles().imagine(this.#fizz * (1 + this.#stir), time);
  }

  #aerate(fizz: number, time: number, dt: number): void {
    const layer = this.#layer;
    this.#stir = Math.max(this.#stir * Math.exp(-dt / CALMING_TIME), layer.splash.w);
    if (fizz > 0) this.prepareBubbles().fizz(fizz * (1 + this.#stir), time, dt);
    if (this.#gained > 0) this.prepareBubbles().entrain(this.#gained, time, dt);
    if (layer.air > 0) this.prepareBubbles().churn(time, dt);
    if (layer.glugs !== this.#glugs) this.prepareBubbles().glug(time);
    this.#glugs = layer.glugs;
  }

  /** Makes what bubbles need, which is otherwise left until there is one. */
  prepareBubbles(): Aeration {
    if (!this.#air) {
      const bubbles = new Bubbles(this.#parent.geometry, this.#uniforms);
      this.#parent.add(bubbles.object);
      this.#air = { bubbles, aeration: new Aeration(bubbles, this.#cavity, this.#layer) };
    }
    return this.#air.aeration;
  }
}
