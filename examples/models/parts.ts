import type { Mesh, Object3D } from 'three';

const ROLES = ['vessel', 'lid', 'ignore'] as const;
type Role = (typeof ROLES)[number];

const MOST_PARTS = 12;
/** A first guess from the artist's names, which the visitor can change. */
const GUESSES: [RegExp, Role][] = [
  [/lid|cap\b|cork|stopper/i, 'lid'],
  [/liquid|drink|straw|label/i, 'ignore'],
];

/** A menu for each mesh of a model, saying what it is to the liquid. */
export class PartMenus {
  readonly #menus = new Map<Object3D, HTMLSelectElement>();
  readonly #meshCount: number;

  constructor(model: Object3D, container: HTMLElement) {
    const meshes: Object3D[] = [];
    model.traverse((node) => (node as Mesh).isMesh && node.name && meshes.push(node));
    this.#meshCount = model.getObjectsByProperty('isMesh', true).length;
    container.replaceChildren();
    for (const mesh of meshes.length > 1 ? meshes.slice(0, MOST_PARTS) : []) {
      const menu = document.createElement('select');
      menu.append(...ROLES.map((role) => new Option(role)));
      menu.value = GUESSES.find(([words]) => words.test(mesh.name))?.[1] ?? 'vessel';
      const label = document.createElement('label');
      label.append(`${mesh.name} `, menu);
      container.append(label);
      this.#menus.set(mesh, menu);
    }
  }

  get hasMenus(): boolean {
    return this.#menus.size > 0;
  }

  /** Whether any mesh is left as the vessel, as one without a menu is. */
  get hasWall(): boolean {
    return this.nodes('lid').length + this.nodes('ignore').length < this.#meshCount;
  }

  nodes(role: Role): Object3D[] {
    return [...this.#menus].flatMap(([node, menu]) => (menu.value === role ? node : []));
  }
}
