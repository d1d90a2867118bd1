import {
  AmbientLight,
  type Camera,
  ConstantAlphaFactor,
  CustomBlending,
  DepthTexture,
  FloatType,
  Matrix4,
  type Mesh,
  OneMinusConstantAlphaFactor,
  Scene,
  Vector2,
  Vector3,
  type WebGLRenderer,
  type WebGLRenderTarget,
} from 'three';
import type { FrameUniforms } from './frame-uniforms.js';
import { Overrides } from './overrides.js';
import { clear, createTarget, drawFlat, FullPass, MIPMAPPED, UNFILTERED } from './passes.js';
import { dress, ProxyMesh, type Subject } from './proxy.js';
import { RESOLVE_FRAGMENT } from './shaders/proxy.js';
import { MOST_NEIGHBORS } from './shaders/surroundings.js';
import type { Subjects } from './subjects.js';

/** Past this many texels a picture is not supersampled, since its pixels are too small to see. */
const MOST_TEXELS = 5e6;

/** The x and y by which each picture of one moment is moved, in texels: a turned grid. */
const SHIFTS = [0, 0, 0.5, 0.25, -0.25, 0.5, 0.25, -0.25];

const place = new Vector3();
const shifted = new Matrix4();

/** Subjects that are traced together: a volume by its pass, or loose liquid on its own triangles. */
interface Turn {
  readonly group: readonly Subject[];
  readonly pass?: FullPass | undefined;
}

/** The traced picture of all of a view's subjects, and the backdrop that is seen through them. */
export class Picture {
  readonly #backdrop = createTarget(1, 1, {
    depthBuffer: true,
    depthTexture: new DepthTexture(1, 1, FloatType),
    ...MIPMAPPED,
    anisotropy: 4,
  });
  readonly #starts = createTarget(1, 1, { depthBuffer: true, ...UNFILTERED });
  readonly #traced = createTarget(1, 1, { depthBuffer: true, ...UNFILTERED });
  readonly #resolved = createTarget(1, 1, UNFILTERED);
  readonly #bubbles = createTarget(1, 1);
  readonly #filterRadius = { value: 1 };
  readonly #shift = { value: new Vector2() };
  readonly #resolve = new FullPass({
    fragmentShader: RESOLVE_FRAGMENT,
    uniforms: {
      tracedMap: { value: this.#traced.texture },
      radius: this.#filterRadius,
      shift: this.#shift,
    },
    blending: CustomBlending,
    blendSrc: ConstantAlphaFactor,
    blendDst: OneMinusConstantAlphaFactor,
  });
  /** Lights bubbles so that they come out as their tint alone. */
  readonly #evenLight = new AmbientLight(0xffffff, Math.PI / 2);
  readonly #uniforms: FrameUniforms;

  constructor(uniforms: FrameUniforms) {
    this.#uniforms = uniforms;
    this.#evenLight.layers.enableAll();
    uniforms.backdropMap.value = this.#backdrop.texture;
    uniforms.backdropDepth.value = this.#backdrop.depthTexture;
    uniforms.bubbleMap.value = this.#bubbles.texture;
    uniforms.startMap.value = this.#starts.texture;
    uniforms.tracedMap.value = this.#traced.texture;
    uniforms.resolvedMap.value = this.#resolved.texture;
  }

  /** For a viewport of this many pixels, with `scale` rays across each. */
  resize(renderer: WebGLRenderer, width: number, height: number, scale: number): void {
    const affordable = Math.max(Math.sqrt(MOST_TEXELS / (width * height)), 1);
    const possible = renderer.capabilities.maxTextureSize / Math.max(width, height);
    const factor = Math.min(scale, affordable, possible);
    const scaled = (side: number) => Math.max(Math.round(side * factor), 1);
    for (const target of [this.#backdrop, this.#starts, this.#traced, this.#bubbles]) {
      target.setSize(scaled(width), scaled(height));
    }
    this.#resolved.setSize(width, height);
    this.#filterRadius.value = Math.max(0.95 * factor, 1);
  }

  /** Renders the scene, from which the subjects have been hidden. */
  drawBackdrop(renderer: WebGLRenderer, scene: Scene, camera: Camera): void {
    const { backdropScale, viewToClip, metersPerUnit } = this.#uniforms;
    const overrides = new Overrides();
    // A colour is left out, as the page is, since neither is tone mapped.
    if (scene.background && 'isColor' in scene.background) overrides.set(scene, 'background', null);
    clear(renderer, this.#backdrop);
    try {
      renderer.render(scene, camera);
    } finally {
      overrides.undo();
    }
    backdropScale.value.set(renderer, camera, metersPerUnit.value);
    viewToClip.value.copy(camera.projectionMatrix).scale(place.setScalar(1 / metersPerUnit.value));
  }

  /** Draws the picture, and averages it with the `earlier` ones, whose rays went between its own. */
  draw(renderer: WebGLRenderer, scene: Scene, camera: Camera, subjects: Subjects, earlier: number) {
    const { width, height } = this.#traced;
    const { x, y } = this.#shift.value.fromArray(SHIFTS, 2 * earlier);
    const overrides = new Overrides();
    if (earlier > 0) {
      shifted.makeTranslation((2 * x) / width, (2 * y) / height, 0);
      overrides.set(camera, 'projectionMatrix', shifted.multiply(camera.projectionMatrix));
    }
    try {
      this.drawBackdrop(renderer, scene, camera);
      this.#trace(renderer, camera, subjects);
    } finally {
      overrides.undo();
    }
    this.#resolve.material.blendAlpha = 1 / (earlier + 1);
    if (earlier === 0) clear(renderer, this.#resolved);
    renderer.setRenderTarget(this.#resolved);
    drawFlat(renderer, this.#resolve);
  }

  dispose(): void {
    const targets = [this.#backdrop, this.#starts, this.#traced, this.#resolved, this.#bubbles];
    for (const target of targets) target.dispose();
    this.#resolve.free();
  }

  /** Traces from far to near, and adds each subject to the backdrop for the next to see. */
  #trace(renderer: WebGLRenderer, camera: Camera, subjects: Subjects): void {
    const nearestZ = ({ sphere }: Subject) =>
      place.copy(sphere.center).applyMatrix4(camera.matrixWorldInverse).z + sphere.radius;
    const volumes = subjects.volumes.toSorted((a, b) => nearestZ(a) - nearestZ(b));
    const falling = subjects.loose.filter(({ form }) => form === 'stream' || form === 'drops');
    const solids = [...volumes, ...falling.filter(({ form }) => form === 'stream')];
    const turns: Turn[] = volumes.map((volume) => ({ group: [volume], pass: volume.passes?.eye }));
    if (subjects.loose.length > 0) turns.unshift({ group: subjects.loose });
    // What falls is seen through the rest and has the rest seen through it, so it is traced twice.
    const hasOthers = volumes.length > 0 || subjects.loose.length > falling.length;
    if (hasOthers && falling.length > 0) turns.push({ group: falling });

    this.#drawBubbles(renderer, camera, subjects);
    clear(renderer, this.#starts);
    clear(renderer, this.#traced);
    for (const turn of turns) {
      const figures = turn.group.flatMap((subject) => subject.figures);
      const draw = (target: WebGLRenderTarget, pass: 'start' | 'trace' | 'merge') => {
        renderer.setRenderTarget(target);
        renderer.render(dress(figures, pass), camera);
      };
      this.#uniforms.showsFilms.value = turn === turns.at(-1);
      this.#listNeighbors(camera, turn.group, solids);
      if (turn.group !== falling) draw(this.#starts, 'start');
      if (turn.pass) {
        renderer.setRenderTarget(this.#traced);
        drawFlat(renderer, turn.pass);
      } else {
        draw(this.#traced, 'trace');
      }
      if (turn !== turns.at(-1)) draw(this.#backdrop, 'merge');
    }
  }

  #drawBubbles(renderer: WebGLRenderer, camera: Camera, { vessels }: Subjects): void {
    const stage = new Scene().add(this.#evenLight);
    for (const { liquid, volume } of vessels) {
      const bubbles: Mesh | undefined = liquid.detail?.bubbles;
      volume.uniforms.hasBubbles.value = bubbles !== undefined;
      if (bubbles) stage.add(Object.assign(new ProxyMesh(bubbles), { material: bubbles.material }));
    }
    if (stage.children.length === 1) return;
    clear(renderer, this.#bubbles);
    renderer.render(stage, camera);
  }

  /** The probe holds no vessel or stream, so the nearest are looked for in the backdrop. */
  #listNeighbors(camera: Camera, group: readonly Subject[], solids: readonly Subject[]): void {
    const { neighbors, neighborCount, metersPerUnit } = this.#uniforms;
    const from = group[0]?.sphere.center ?? place;
    const nearest = solids
      .filter((other) => !group.includes(other))
      .sort((a, b) => a.sphere.distanceToPoint(from) - b.sphere.distanceToPoint(from))
      .slice(0, MOST_NEIGHBORS);
    neighborCount.value = nearest.length;
    for (const [i, { sphere }] of nearest.entries()) {
      const { z } = place.copy(sphere.center).applyMatrix4(camera.matrixWorldInverse);
      neighbors.value[i]?.set(z, sphere.radius).multiplyScalar(metersPerUnit.value);
    }
  }
}
