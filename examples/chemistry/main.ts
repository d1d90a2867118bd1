import type { Accounts } from 'decant';
import { Vector3 } from 'three';
import { animate } from '../shared/loop.js';
import { createStudio } from '../shared/studio.js';
import { createBench, inMl } from './bench.js';
import { addCapillaries, addUTube } from './pipework.js';
import { addOilOnWater, addRack } from './pouring.js';
import { addTitration } from './titration.js';

const ACCOUNTS: Record<keyof Accounts, string> = {
  added: 'Added',
  removed: 'Removed',
  inVessels: 'In vessels',
  inPipes: 'In pipes',
  inJets: 'In streams',
  inParticles: 'In drops',
  inPuddles: 'Spilt',
  escaped: 'Escaped',
};

const canvas = document.querySelector('canvas') as HTMLCanvasElement;
const reading = document.getElementById('reading') as HTMLElement;
const { renderer, scene, camera } = createStudio(canvas, new Vector3(0, 0.095, 0), 0.7, 0.47);
const bench = await createBench(scene);
const stations = [
  addRack(bench, -0.255),
  addOilOnWater(bench, -0.115),
  addTitration(bench, 0.015),
  addUTube(bench, 0.14),
  addCapillaries(bench, 0.245),
];

function append<Tag extends keyof HTMLElementTagNameMap>(parent: Element, tag: Tag, text = '') {
  return parent.appendChild(Object.assign(document.createElement(tag), { textContent: text }));
}

for (const { name, actions } of stations) {
  const group = append(document.getElementById('actions') as HTMLElement, 'fieldset');
  append(group, 'legend', name);
  let presses = 0;
  for (const [label, act] of Object.entries(actions)) {
    append(group, 'button', label).addEventListener('click', async () => {
      const press = ++presses;
      reading.textContent = `${name}: waiting for a reading…`;
      const text = await act();
      // A later press has disturbed the apparatus, so this reading is not of what it says.
      if (press === presses) reading.textContent = text;
    });
  }
}

// So that there is something to watch from the start.
for (const { actions } of stations) (actions['Pour 20 ml'] ?? actions.Swing)?.();

const cells = Object.entries(ACCOUNTS).map(([account, label]) => {
  const row = append(document.getElementById('accounts') as HTMLElement, 'tr');
  append(row, 'th', label).scope = 'row';
  return [account as keyof Accounts, append(row, 'td')] as const;
});

animate(renderer, scene, camera, (dt) => {
  bench.update(dt);
  for (const station of stations) station.update?.();
  const { accounts } = bench.world;
  for (const [account, cell] of cells) {
    const text = inMl(accounts[account]);
    if (cell.textContent !== text) cell.textContent = text;
  }
});
