import { FluidWorld, media, ml, RevolvedVessel } from 'decant';
import { modelStage } from './support/meshes.js';
import { loadModel } from './support/models.js';
import { at, bottle, cylinder, profile, random, table } from './support/shapes.js';

const goblet = profile([0, 0.06], [0.02, 0.065], [0.04, 0.09], [0.042, 0.11], [0.033, 0.15]);
const flask = profile([0, 0], [0.045, 0], [0.015, 0.1], [0.015, 0.13]);
for (let seed = +process.argv[2]; seed < +process.argv[3]; seed++) {
  const r = random(seed + 11);
  for (let k = 0; k < 3 + (seed % 7); k++) r();
  const pick = (a) => a[Math.floor(r() * a.length)];
  const w = await FluidWorld.create({ threads: 1, floor: table });
  const kind = pick(['bottle', 'bottle', 'cyl', 'flask', 'beaker', 'teapot', 'goblet']);
  const mn = pick(
    kind == 'beaker' || kind == 'cyl'
      ? ['water', 'oliveOil', 'honey']
      : ['water', 'water', 'oliveOil'],
  );
  const v = pick([10, 50]);
  const a = r() * 6.28,
    d = 0.17 + r() * 0.2,
    pos = at(d * Math.cos(a), 0.002, d * Math.sin(a));
  let b;
  if (kind == 'beaker') {
    const o = await loadModel('beaker.glb');
    o.position.copy(pos);
    b = modelStage(w).add(o);
  } else if (kind == 'teapot') {
    const s = modelStage(w);
    const m = await loadModel('tea_set/tea_set_01_1k.gltf');
    m.position.set(-0.3 + r() * 0.1, 0, -0.3);
    m.rotation.y = r() * 6;
    s.scene.add(m);
    b = s.add(m.getObjectByName('tea_set_01_teapot_01'), { lid: 'tea_set_01_teapot_01_lid' });
  } else
    b = w.addBody({
      shape: new RevolvedVessel(
        { bottle, flask, goblet, cyl: cylinder(0.03 + 0.03 * r(), 0.08 + 0.06 * r()) }[kind],
      ),
      position: pos,
    });
  const fill = 0.3 + 0.62 * r();
  b.add({ medium: media[mn], volume: b.capacity * fill });
  const tk = pick(['cyl', 'cyl', 'goblet', 'flask']);
  const g = w.addBody({
    shape: new RevolvedVessel(
      { goblet, flask, cyl: cylinder(0.02 + 0.02 * r(), 0.06 + 0.08 * r()) }[tk],
    ),
    position: at(0, 0.002),
  });
  const v0 = b.volume;
  b.pourInto(g, { volume: ml(v) });
  while (b.pour && w.time < 70) w.advance(1 / 30);
  const e = g.volume * 1e6 - v,
    l = (v0 - b.volume - g.volume) * 1e6,
    bad =
      Math.abs(e) > Math.max(0.5, 0.02 * v) || l > 0.005 * v || w.time > (mn == 'honey' ? 60 : 20);
  console.log(
    bad ? 'BAD' : '   ',
    seed,
    `${kind}>${tk} ${mn} ${v} fill ${fill.toFixed(2)}`.padEnd(40),
    'err',
    e.toFixed(2),
    'lost',
    l.toFixed(3),
    'pud',
    (w.accounts.inPuddles * 1e6).toFixed(3),
    't',
    w.time.toFixed(1),
  );
  w.dispose();
}
