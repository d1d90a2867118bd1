import {
  type Camera,
  NoBlending,
  type Object3D,
  type Scene,
  Vector3,
  Vector4,
  type WebGLRenderer,
} from 'three';
import type { WorldLink } from '../../handles/link.js';
import { isShown } from '../drawing/rendering.js';
import type { RenderListener } from '../render-hooks.js';
import { createFrameUniforms } from './frame-uniforms.js';
import { type Effort, Governor } from './governor.js';
import { Caustics } from './light/caustics.js';
import { Receivers } from './light/receivers.js';
import { Overrides } from './overrides.js';
import { Picture } from './picture.js';
import { dress } from './proxy.js';
import { borrow, canTrace, readPage } from './renderer.js';
import { ChangeDetector } from './scene/change-detector.js';
import { isPanorama } from './scene/environment.js';
import { Surroundings } from './scene/surroundings.js';
import { MOST_CASTERS } from './shaders/receiver.js';
import { type Stage, Subjects } from './subjects.js';

export interface TracedStage extends Stage {
  /** The view's world, while there is one. */
  link(): WorldLink | undefined;
  /** Tells the view that it may need frames again. */
  wake(): void;
}

/** Whether any tracer is in a rendering of its own, which none must trace in turn. */
let isTracing = false;

const [viewport, eye] = [new Vector4(), new Vector3()];

/**
 * Draws a view at the `'traced'` quality. Before each rendering it hides the view's glass and liquid,
 * traces them into a picture, and adds proxies that show it. After, it leaves all as it was.
 */
export class Tracer implements RenderListener {
  readonly #stage: TracedStage;
  readonly #governor: Governor;
  readonly #uniforms = createFrameUniforms();
  readonly #surroundings = new Surroundings(this.#uniforms);
  readonly #picture = new Picture(this.#uniforms);
  readonly #caustics = new Caustics();
  readonly #receivers: Receivers;
  readonly #subjects: Subjects;
  readonly #viewChanges = new ChangeDetector();
  /** Lasts from the start of the application's rendering to its end. */
  readonly #hidden = new Overrides();
  #renderer: WebGLRenderer | undefined;
  #listening = new AbortController();
  #renderingsUnderWay = 0;
  #updatesSinceRendering = Infinity;
  #isLost = true;
  readonly #onContextRestored = () => {
    this.#isLost = true;
  };
  /** Or resizing them later would ask the new context to delete the old one's objects. */
  readonly #freeTargets = () => {
    this.#picture.dispose();
    this.#caustics.dispose();
  };

  constructor(stage: TracedStage, isAdaptive: boolean) {
    this.#stage = stage;
    this.#governor = new Governor(isAdaptive);
    const shared = { ...this.#uniforms, ...this.#surroundings.lighting.uniforms };
    this.#subjects = new Subjects(stage, shared);
    this.#receivers = new Receivers({ ...shared, ...this.#caustics.uniforms });
  }

  /** Whether a later frame would look better or different, as long as anything renders the view. */
  get isBusy(): boolean {
    const time = this.#stage.link()?.core.time() ?? Infinity;
    const isDraining = this.#subjects.vessels.some((vessel) => vessel.isDraining(time));
    return this.isRefining || (this.#isRendered && isDraining);
  }

  /** Whether a later frame would look better even if no time passed. */
  get isRefining(): boolean {
    return this.#isRendered && !this.#governor.isSettled;
  }

  get #isRendered(): boolean {
    return this.#updatesSinceRendering < 3;
  }

  /** Call it as the view is updated, which is never during a rendering. */
  update(): void {
    // A rendering that threw has not been ended.
    this.#renderingsUnderWay = 0;
    this.#hidden.undo();
    this.#updatesSinceRendering++;
    this.#subjects.forgetGone();
  }

  /** Does ahead of time what the first rendering of a vessel would wait for. */
  prepareWall(...args: Parameters<Subjects['prepareWall']>) {
    return this.#subjects.prepareWall(...args);
  }

  /** For when the world has jumped to another moment. */
  forgetPast(): void {
    this.#subjects.forgetPast();
  }

  freeBuffers(): void {
    this.#freeTargets();
    this.#isLost = true;
  }

  before(renderer: WebGLRenderer, scene: Scene, camera: Camera): void {
    if (isTracing) return;
    // A rendering within another, such as a mirror's, shows the standard liquid.
    this.#hidden.undo();
    const link = this.#stage.link();
    if (this.#renderingsUnderWay++ > 0 || !link || !isShown(this.#stage.root)) return;
    if (!canTrace(renderer, scene, camera)) return;
    isTracing = true;
    try {
      this.#prepare(renderer, scene, camera, link);
    } catch (error) {
      this.#hidden.undo();
      this.#renderingsUnderWay = 0;
      throw error;
    } finally {
      isTracing = false;
    }
  }

  after(): void {
    if (isTracing) return;
    this.#hidden.undo();
    this.#renderingsUnderWay = Math.max(this.#renderingsUnderWay - 1, 0);
    if (this.#renderingsUnderWay === 0 && this.isBusy) this.#stage.wake();
  }

  dispose(): void {
    this.#hidden.undo();
    this.#use(undefined);
    const { probe } = this.#surroundings;
    for (const part of [this.#subjects, this.#picture, this.#caustics, this.#receivers, probe]) {
      part.dispose();
    }
  }

  #use(renderer: WebGLRenderer | undefined): void {
    if (renderer === this.#renderer) return;
    this.#listening.abort();
    this.#listening = new AbortController();
    const { signal } = this.#listening;
    renderer?.domElement.addEventListener('webglcontextlost', this.#freeTargets, { signal });
    renderer?.domElement.addEventListener('webglcontextrestored', this.#onContextRestored, {
      signal,
    });
    this.#renderer = renderer;
    this.#isLost = true;
  }

  #prepare(renderer: WebGLRenderer, scene: Scene, camera: Camera, link: WorldLink): void {
    const { root, unitsPerMeter } = this.#stage;
    const subjects = this.#subjects;
    const metersPerUnit = 1 / (unitsPerMeter * root.matrixWorld.getMaxScaleOnAxis());
    if (!Number.isFinite(metersPerUnit)) return;
    this.#use(renderer);
    this.#uniforms.metersPerUnit.value = metersPerUnit;
    const { core, lookRevision } = link;
    const time = core.time();
    subjects.begin(link, camera, { time, lookRevision, metersPerUnit, hidden: this.#hidden });
    const all = [...subjects.volumes, ...subjects.loose];
    const figures = all.flatMap((subject) => subject.figures);
    if (figures.length === 0) return;

    this.#updatesSinceRendering = 0;
    this.#surroundings.up.copy(link.core.up()).transformDirection(root.matrixWorld);
    const effort = this.#review(renderer, scene, camera);
    const casters = this.#casters(camera);
    const spheres = casters.map(({ volume }) => volume.sphere);
    const light = this.#receivers.cover(this.#surroundings.survey.scenery, spheres);
    this.#add(scene, light);
    const { probe } = this.#surroundings;
    if (effort || !probe.isCurrent) {
      const giveBack = borrow(renderer, scene);
      try {
        if (effort) this.#draw(renderer, scene, camera, { effort, casters, light });
        if (!probe.isCurrent) this.#capture(renderer, scene, camera, light);
      } finally {
        giveBack();
      }
      // The backdrop has brought the shadows up to date.
      if (effort) this.#hidden.set(renderer.shadowMap, 'autoUpdate', false);
    }
    this.#add(scene, dress(figures, 'show'));
  }

  /** Looks at all that may have changed. Returns the effort for a new picture, if one is needed. */
  #review(renderer: WebGLRenderer, scene: Scene, camera: Camera): Effort | undefined {
    const [subjects, surroundings] = [this.#subjects, this.#surroundings];
    const { survey, probe } = surroundings;
    const movers = new Set([this.#stage.root, ...subjects.vessels.map(({ object }) => object)]);
    survey.take(scene, camera, subjects.vessels, movers);
    const standing = subjects.volumes.length > 0 ? subjects.volumes : subjects.loose;
    surroundings.review(standing.map(({ sphere }) => sphere));
    if (this.#isLost || !(this.#governor.isAdaptive || probe.isCurrent)) surroundings.lose();

    const { pageColor, pageShows, hasFlatBackground } = this.#uniforms;
    pageShows.value = readPage(renderer, scene, pageColor.value);
    hasFlatBackground.value = !isPanorama(scene.background);
    renderer.getCurrentViewport(viewport);
    const changes = this.#viewChanges;
    changes.note([camera.matrixWorld, camera.projectionMatrix, viewport, pageColor.value]);
    const isMoving = [changes.hasChanged(), subjects.hasChanged, ...Object.values(survey.changed)];
    return this.#governor.choose({
      isFirst: this.#isLost,
      isMoving: isMoving.includes(true),
      isWaiting: !probe.isCurrent,
      isStale: surroundings.hasChanged,
      isBlind: survey.isBlind,
      now: performance.now(),
    });
  }

  /** The nearest of the glasses, in their own order so that each keeps its tile. */
  #casters(camera: Camera) {
    eye.setFromMatrixPosition(camera.matrixWorld);
    const glasses = this.#subjects.vessels.filter(({ wall }) => wall.field);
    const nearest = glasses
      .toSorted(
        (a, b) => a.volume.sphere.distanceToPoint(eye) - b.volume.sphere.distanceToPoint(eye),
      )
      .slice(0, MOST_CASTERS);
    return glasses.filter((vessel) => nearest.includes(vessel));
  }

  #draw(
    renderer: WebGLRenderer,
    scene: Scene,
    camera: Camera,
    { effort, casters, light }: { effort: Effort; casters: Subjects['vessels']; light: Object3D },
  ): void {
    const [subjects, surroundings, picture] = [this.#subjects, this.#surroundings, this.#picture];
    const { mostInterfaces, mostPaths, metersPerUnit } = this.#uniforms;
    [mostInterfaces.value, mostPaths.value] = [effort.interfaces, effort.paths];
    if (surroundings.probe.isEmpty) {
      // The probe needs the scene's shadows, which a rendering of any size brings up to date.
      picture.resize(renderer, 1, 1, 1);
      light.visible = false;
      picture.drawBackdrop(renderer, scene, camera);
      this.#capture(renderer, scene, camera, light);
    }
    surroundings.aim(camera);
    for (const [i, volume] of subjects.volumes.entries())
      volume.aim(camera, metersPerUnit.value, i + 1);
    for (const vessel of subjects.vessels) {
      vessel.volume.uniforms.hasOpaqueParts.value =
        vessel.hasOpaqueParts || subjects.isEntered(vessel);
      if (vessel.hasChanged || this.#isLost) vessel.drawMaps(renderer);
    }
    this.#caustics.update(renderer, camera, light.children.length > 0 ? casters : [], {
      lighting: surroundings.lighting,
      photons: effort.photons,
      isStale: surroundings.hasChanged,
    });
    picture.resize(renderer, viewport.z, viewport.w, effort.scale);
    picture.draw(renderer, scene, camera, subjects, effort.earlier);
    this.#isLost = surroundings.hasChanged = false;
  }

  #capture(renderer: WebGLRenderer, scene: Scene, camera: Camera, light: Object3D): void {
    const overrides = new Overrides();
    overrides.set(renderer.shadowMap, 'autoUpdate', false);
    // A surface that only catches shadows stands for the page, so it hides the environment under it.
    for (const material of this.#surroundings.survey.scenery.flatMap((mesh) => mesh.material)) {
      if ('isShadowMaterial' in material) overrides.set(material, 'blending', NoBlending);
    }
    light.visible = false;
    try {
      this.#surroundings.capture(renderer, scene, camera);
    } finally {
      light.visible = true;
      overrides.undo();
    }
  }

  #add(scene: Scene, object: Object3D): void {
    scene.add(object);
    this.#hidden.onUndo(() => object.removeFromParent());
  }
}
