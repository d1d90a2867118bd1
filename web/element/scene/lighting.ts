import {
  BackSide,
  BoxGeometry,
  Color,
  DirectionalLight,
  Group,
  Mesh,
  MeshBasicMaterial,
  PlaneGeometry,
  PMREMGenerator,
  Scene,
  ShadowMaterial,
  type WebGLRenderer,
  type WebGLRenderTarget,
} from 'three';

/** Brightness, width, height and place, in a room that is 24 across. */
type Panel = readonly [number, number, number, readonly [number, number, number]];

// Glass is seen by what it reflects, on a page of any colour. Strips of light draw its outline on a
// dark page, and the black flags behind them draw it on a light one.
const WALLS = 0.25;
const PANELS: readonly Panel[] = [
  [14, 1.4, 7, [-4.6, 1.6, 3.2]],
  [7, 0.6, 7, [5, 1.2, 2]],
  [2.6, 7, 5, [0, 6, 0.5]],
  [5, 0.7, 7, [-5, 1, -2]],
  [5, 0.7, 7, [5, 1, -2]],
  [0.04, 4, 9, [-4.2, 0, -4.6]],
  [0.04, 4, 9, [4.2, 0, -4.6]],
  [0.5, 14, 14, [0, -6, 0]],
];

/** A photographer's soft boxes and flags, as an environment. */
export function createEnvironment(renderer: WebGLRenderer): WebGLRenderTarget {
  const glowing = (brightness: number) =>
    new MeshBasicMaterial({ color: new Color(1, 0.985, 0.96).multiplyScalar(brightness) });
  const walls = new Mesh(new BoxGeometry(24, 24, 24), glowing(WALLS));
  walls.material.side = BackSide;
  const panels = PANELS.map(([brightness, width, height, place]) => {
    const panel = new Mesh(new PlaneGeometry(width, height), glowing(brightness));
    panel.position.set(...place);
    panel.lookAt(0, 0, 0);
    return panel;
  });
  const generator = new PMREMGenerator(renderer);
  const environment = generator.fromScene(new Scene().add(walls, ...panels), 0.01);
  generator.dispose();
  for (const { geometry, material } of [walls, ...panels]) {
    geometry.dispose();
    material.dispose();
  }
  return environment;
}

/** A lamp high behind the glass, and a floor that shows only what that casts on it. */
export class Table extends Group {
  readonly #lamp = new DirectionalLight(0xfff8ee, 2);
  readonly #floor = new Mesh(
    new PlaneGeometry(4, 4).rotateX(-Math.PI / 2),
    new ShadowMaterial({ opacity: 0.25 }),
  );

  constructor() {
    super();
    this.#lamp.position.set(-0.34, 1, -0.16);
    this.#lamp.castShadow = true;
    Object.assign(this.#lamp.shadow.camera, { left: -0.6, right: 0.6, top: 0.6, bottom: -0.6 });
    this.#floor.receiveShadow = true;
    this.add(this.#lamp, this.#floor);
  }

  free(): void {
    for (const part of [this.#lamp, this.#floor.geometry, this.#floor.material]) part.dispose();
  }
}
