import { FluidWorld, ml, RevolvedVessel } from 'decant';
import { at, bottle, cylinder, table } from './support/shapes.js';

const w = await FluidWorld.create({ threads: 1, floor: table });
const g = w.addBody({ shape: new RevolvedVessel(cylinder(0.03, 0.09)), position: at(0, 0.002) });
const b = w.addBody({
  shape: new RevolvedVessel(bottle),
  position: at(-0.2, 0.002),
  volume: ml(400),
});
b.pourInto(g, { volume: ml(30) });
w.run(5);
const r = await FluidWorld.restore(w.snapshot(), { threads: 1 });
for (let i = 0; i < 600; i++) {
  w.run(1 / 60);
  r.run(1 / 60);
  const A = Buffer.from(w.snapshot()),
    B = Buffer.from(r.snapshot());
  if (!A.equals(B)) {
    let k = 16;
    while (A[k] == B[k]) k++;
    console.log(
      w.time,
      k,
      A.length,
      [...A.toString('latin1').matchAll(/WRLD|NAME|SHAP|VESL|POUR|JETS|DROP|PUDL|PART|COLL/g)]
        .map((m) => m[0] + m.index)
        .join(' '),
      A.subarray(k - 8, k + 16),
      B.subarray(k - 8, k + 16),
    );
    break;
  }
}
