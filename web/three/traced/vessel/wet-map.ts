import {
  CustomBlending,
  MathUtils,
  OneFactor,
  RepeatWrapping,
  SrcAlphaFactor,
  type Vector3,
  Vector4,
  type WebGLRenderer,
} from 'three';
import type { DrawnLayer } from '../../drawing/drawn-frame.js';
import type { Uniforms } from '../materials.js';
import { clear, createTarget, drawFlat, FullPass } from '../passes.js';
import { DRY, FILM_FRAGMENT, WETNESS_FRAGMENT } from '../shaders/wet-film.js';

/** Water's film is gone from sight in seconds. Legs, and a thick liquid's film, last longer. s. */
const DRYING_TIME = { thin: 1, lasting: 4 };
/** The surface has to move this far to leave a film that shows, m. */
const LEAST_FALL = 0.001;

/** Spirits and wine: about as dense and thin as water, with much less tension from their alcohol. */
function makesLegs({ surfaceTension, density, viscosity }: DrawnLayer): number {
  const isAlcoholic = surfaceTension > 0.02 && density < 1002 && viscosity < 0.005;
  return isAlcoholic ? 1 - MathUtils.smoothstep(surfaceTension, 0.04, 0.062) : 0;
}

/** How lately each part of a vessel's inner wall was under its liquid, and the film that is left. */
export class WetMap {
  readonly #wetness = createTarget(128, 256, { wrapS: RepeatWrapping });
  readonly #film = createTarget(384, 192, { wrapS: RepeatWrapping });
  readonly uniforms = {
    isWet: { value: false },
    filmMap: { value: this.#film.texture },
    filmLook: { value: new Vector4() },
  };
  readonly #own = {
    wetMap: { value: this.#wetness.texture },
    kept: { value: 0 },
    viscosity: { value: 0 },
    dryingTime: { value: DRYING_TIME.thin },
    legs: { value: 0 },
  };
  readonly #wetting: FullPass;
  readonly #draining: FullPass;
  /** The highest that each watched point of the surface has been since it last fell. */
  #marks: number[] = [];
  #time = 0;
  #drawnAt: number | undefined;
  #wasWet = false;
  #dryAt = -Infinity;

  /** It takes the uniforms of a liquid and of its `SurfaceMap`. */
  constructor(ofLiquid: Uniforms) {
    const uniforms = { ...ofLiquid, ...this.#own };
    this.#draining = new FullPass({ fragmentShader: FILM_FRAGMENT, uniforms });
    this.#wetting = new FullPass({
      fragmentShader: WETNESS_FRAGMENT,
      uniforms,
      blending: CustomBlending,
      blendSrc: OneFactor,
      blendDst: SrcAlphaFactor,
    });
  }

  isDraining(time: number): boolean {
    return time < this.#dryAt;
  }

  /** As if the liquid had never been higher. */
  dry(): void {
    this.#marks = [];
    this.#drawnAt = undefined;
    this.#dryAt = -Infinity;
  }

  /** Takes a few points of the surface, and the top layer if there is one, at the world's time. */
  observe(time: number, points: readonly Vector3[], top: DrawnLayer | undefined): void {
    const { viscosity, dryingTime, legs } = this.#own;
    if (top) {
      const { x, y, z } = top.look.absorption;
      this.uniforms.filmLook.value.set(x, y, z, top.look.turbidity);
      viscosity.value = top.viscosity / top.density;
      legs.value = makesLegs(top);
      dryingTime.value =
        legs.value > 0 || top.liveliness < 0.7 ? DRYING_TIME.lasting : DRYING_TIME.thin;
    }
    // Only a fall bares wet wall.
    const hasFallen = this.#marks.some(
      (mark, i) => mark - (points[i]?.y ?? -Infinity) > LEAST_FALL,
    );
    if (hasFallen) this.#dryAt = time - dryingTime.value * Math.log(DRY);
    this.#marks = points.map(({ y }, i) => (hasFallen ? y : Math.max(y, this.#marks[i] ?? y)));
    this.#time = time;
    this.uniforms.isWet.value = this.isDraining(time);
  }

  /** Brings the maps to the time that was last observed. The surface map must be drawn. */
  draw(renderer: WebGLRenderer): void {
    if (this.#drawnAt === undefined) clear(renderer, this.#wetness);
    // Wall that was under a resting liquid was wet until now, however long ago it was drawn.
    const dt = Math.min(this.#time - (this.#drawnAt ?? this.#time), this.#wasWet ? Infinity : 0.1);
    [this.#drawnAt, this.#wasWet] = [this.#time, this.uniforms.isWet.value];
    this.#own.kept.value = Math.exp(-dt / this.#own.dryingTime.value);
    renderer.setRenderTarget(this.#wetness);
    drawFlat(renderer, this.#wetting);
    if (!this.uniforms.isWet.value) return;
    renderer.setRenderTarget(this.#film);
    drawFlat(renderer, this.#draining);
  }

  dispose(): void {
    for (const target of [this.#wetness, this.#film]) target.dispose();
    for (const pass of [this.#wetting, this.#draining]) pass.free();
  }
}
