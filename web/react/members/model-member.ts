import type { Collider, LiquidBody } from 'decant';
import type { FluidView } from 'decant/three';
import { Group, Matrix4, type Object3D } from 'three';
import { errorOf } from '../errors.js';
import { isEqual } from '../props.js';
import { Member } from './member.js';
import { compareModels, countTriangles, type Model, readModel } from './model.js';
import { isAmong, type NodesProp, resolveNodes } from './nodes.js';
import { Pose } from './pose.js';

export interface ModelMemberOptions {
  /** The props that are fixed when the thing is added, so that a change needs a new one. */
  readonly shape: { readonly lid?: NodesProp; readonly ignore?: NodesProp };
}

/** What a thing was made from. */
interface Source {
  readonly shape: ModelMemberOptions['shape'];
  /** The lids and ignored nodes, with their refs resolved. */
  readonly apart: readonly (Object3D | string)[];
  model: Model;
}

/**
 * A model with more triangles than this is prepared in slices. Any other, and so all ready-made
 * glassware, has its thing within the commit, for the effects that follow.
 */
const MOST_TRIANGLES_AT_ONCE = 40_000;

/** The groups of all vessels and colliders. One that is inside another is no part of its model. */
const groups = new WeakSet<Object3D>();

function takeOut(view: FluidView, thing: LiquidBody | Collider): void {
  if (thing.removed) return;
  view.unbind(thing);
  view.world.remove(thing);
}

/** Keeps a thing in the world for as long as a group has meshes, and makes another as they change. */
export abstract class ModelMember<
  Options extends ModelMemberOptions = ModelMemberOptions,
  Thing extends LiquidBody | Collider = LiquidBody | Collider,
> extends Member<Options, Thing> {
  readonly group = new Group();
  readonly pose = new Pose(this.group);
  #thing: Thing | null = null;
  #source: Source | undefined;
  /** While a large model is being prepared: how to stop that, and the newest props. */
  #pending: { readonly controller: AbortController; options: Options } | undefined;
  /** The model at the last look, if its parts had moved then. */
  #moving: Model | undefined;
  readonly #updatedAt = new Matrix4();

  constructor(...args: ConstructorParameters<typeof Member>) {
    super(...args);
    groups.add(this.group);
  }

  get value(): Thing | null {
    return this.#thing;
  }

  /** Makes a thing of the group. `ignore` has the nested vessels and colliders as well. */
  protected abstract add(view: FluidView, options: Options, ignore: (Object3D | string)[]): Thing;

  protected abstract addAsync(
    view: FluidView,
    options: Options,
    ignore: (Object3D | string)[],
    signal: AbortSignal,
  ): Promise<Thing>;

  /** Applies the props that change in place. */
  protected update(_thing: Thing, _options: Options): void {}

  /** Takes what the next thing is to inherit from this one, which is about to be removed. */
  protected save(_thing: Thing): void {}

  leaveView(): void {
    if (this.#thing?.removed === false) this.save(this.#thing);
    this.unmount();
  }

  unmount(): void {
    const thing = this.#thing;
    this.#thing = null;
    this.#pending?.controller.abort();
    this.#source = this.#moving = this.#pending = undefined;
    if (thing) takeOut(this.root.state.view, thing);
  }

  override afterUpdate(): void {
    this.group.updateWorldMatrix(true, false);
    this.#updatedAt.copy(this.group.matrixWorld);
    // The view itself shows and hides the cap of its own shaker, which makes no other model of it.
    if (this.#source && !this.#moving) this.#source.model = this.#read(this.#source.apart).model;
  }

  override hasMoved(): boolean {
    this.group.updateWorldMatrix(true, false);
    return !this.#updatedAt.equals(this.group.matrixWorld);
  }

  protected sync(options: Options): void {
    const { shape } = options;
    const ignored = resolveNodes(shape.ignore);
    const apart = [...resolveNodes(shape.lid), ...ignored];
    const { model, nested } = this.#read(apart);
    if (this.#thing?.removed || this.#isOutdated({ shape, apart, model })) this.leaveView();
    if (!this.#source && model.length > 0) {
      const ignore = [...ignored, ...nested];
      if (countTriangles(model) > MOST_TRIANGLES_AT_ONCE) this.#addLater(options, ignore);
      else this.#thing = this.add(this.root.state.view, options, ignore);
      this.#source = { shape, apart, model: this.#read(apart).model };
    }
    if (this.#pending) this.#pending.options = options;
    if (this.#thing) this.update(this.#thing, options);
  }

  async #addLater(options: Options, ignore: (Object3D | string)[]): Promise<void> {
    const { view } = this.root.state;
    const pending = { controller: new AbortController(), options };
    const { signal } = pending.controller;
    this.#pending = pending;
    try {
      const thing = await this.addAsync(view, options, ignore, signal);
      if (signal.aborted) return takeOut(view, thing);
      [this.#thing, this.#pending] = [thing, undefined];
      // Even if React is hiding it, so that the thing never lacks what it is to inherit.
      this.update(thing, pending.options);
      this.check();
      this.root.invalidate();
    } catch (error) {
      if (!signal.aborted) this.onError(errorOf(this.component, error));
    }
  }

  #read(apart: Source['apart']) {
    const nested: Object3D[] = [];
    const model = readModel(this.group, (node) => {
      if (groups.has(node)) nested.push(node);
      return groups.has(node) || isAmong(node, apart);
    });
    return { model, nested };
  }

  #isOutdated({ shape, apart, model }: Source): boolean {
    const source = this.#source;
    if (!source) return false;
    // A ref that has emptied is a lid that was taken off, and leaves the shape as it is.
    const hasNewPart = apart.some((node) => !source.apart.includes(node));
    if (hasNewPart || !isEqual(shape, source.shape)) return true;

    const [change, moving] = [compareModels(source.model, model), this.#moving];
    this.#moving = change === 'moved' ? model : undefined;
    if (change === 'same') source.model = model;
    if (change !== 'moved') return change === 'other';
    // Finding a cavity takes far longer than a frame, so parts that move are left to stop first.
    this.root.invalidate();
    return moving !== undefined && compareModels(moving, model) === 'same';
  }
}
