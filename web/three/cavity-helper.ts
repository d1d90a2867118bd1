import {
  BufferAttribute,
  BufferGeometry,
  Group,
  LineBasicMaterial,
  LineLoop,
  Mesh,
  MeshBasicMaterial,
  Vector3,
} from 'three';
import { reject } from '../base/checks.js';
import { LiquidBody } from '../bodies/liquid-body.js';
import { checkThing } from '../handles/thing-checks.js';
import { FluidView } from './fluid-view.js';

const CAVITY_COLOR = 0x1679d8;
const OPEN_COLOR = 0x00a83c;
const SHUT_COLOR = 0xe8231a;
/** After the liquid, and over everything. */
const OVERLAY = { transparent: true, depthTest: false, depthWrite: false, toneMapped: false };

/**
 * Shows what a body takes for its cavity, as a blue net, and its rims: green where they are open
 * and red where they are shut. It adds itself to the view, and follows the body.
 */
export class CavityHelper extends Group {
  readonly #view: FluidView;
  readonly #id: number;
  readonly #net: Mesh<BufferGeometry, MeshBasicMaterial>;
  readonly #rims: LineLoop<BufferGeometry, LineBasicMaterial>[];

  constructor(view: FluidView, body: LiquidBody) {
    super();
    if (!(view instanceof FluidView)) reject('view', view, 'pass a FluidView');
    this.#id = checkThing('body', body, view.link);
    if (!(body instanceof LiquidBody)) reject('body', body, 'pass a body');
    this.#view = view;

    const corners = new BufferAttribute(view.link.core.cavityTriangles(this.#id).slice(), 3);
    this.#net = new Mesh(
      new BufferGeometry().setAttribute('position', corners),
      new MeshBasicMaterial({ ...OVERLAY, color: CAVITY_COLOR, opacity: 0.22, wireframe: true }),
    );
    this.#rims = body.mouths.map(({ rim, hasLid }) => {
      const points = rim.map((point) => new Vector3().copy(point));
      const line = new LineLoop(
        new BufferGeometry().setFromPoints(points),
        new LineBasicMaterial(OVERLAY),
      );
      line.userData.hasLid = hasLid;
      line.renderOrder = 1;
      return line;
    });
    for (const part of [this.#net, ...this.#rims]) part.raycast = () => undefined;
    this.add(this.#net, ...this.#rims);
    view.add(this);
  }

  override updateMatrixWorld(force?: boolean): void {
    const body = this.#view.isLive ? this.#view.world.get(this.#id) : undefined;
    for (const part of this.children) part.visible = body instanceof LiquidBody;
    if (body instanceof LiquidBody) {
      this.position.copy(body.position).multiplyScalar(this.#view.unitsPerMeter);
      this.quaternion.copy(body.rotation);
      const stretch = this.#view.bindings.get(this.#id)?.stretch;
      this.scale.setScalar(this.#view.unitsPerMeter);
      if (stretch) this.scale.multiply(stretch);
      for (const { material, userData } of this.#rims) {
        material.color.set(userData.hasLid && body.closed ? SHUT_COLOR : OPEN_COLOR);
      }
    }
    super.updateMatrixWorld(force);
  }

  /** Frees what it drew, and leaves the view. */
  override dispose(): void {
    for (const { geometry, material } of [this.#net, ...this.#rims]) {
      geometry.dispose();
      material.dispose();
    }
    this.removeFromParent();
    super.dispose?.();
  }
}
