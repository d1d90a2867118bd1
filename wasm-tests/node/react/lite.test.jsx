import { ml } from 'decant/lite';
import { Vessel as FullVessel } from 'decant/react';
import { Fluid, Ice, Vessel } from 'decant/react/lite';
import { createRef } from 'react';
import { expect, test } from 'vitest';
import { expectError } from '../../support/worlds.js';
import { Cup, openCanvas } from './canvas.jsx';

test('the components of decant/react/lite fill a world of decant/lite', async () => {
  const canvas = await openCanvas();
  const fluid = createRef();
  const tree = (
    <Fluid ref={fluid} floor>
      <Vessel volume={ml(120)}>
        <Cup />
        <Ice count={2} />
      </Vessel>
    </Fluid>
  );
  await canvas.render(tree);
  const { world } = fluid.current;
  expect(world.accounts.inVessels).toBeCloseTo(ml(120), 12);
  expect(world.floatingBodies).toHaveLength(2);
  expectError(() => world.addParticleFluid({ spacing: 0.02 }), 'unsupported', /decant\/lite/);
});

test.each([
  [Vessel, { churn: true }, /import the components from 'decant\/react'/],
  [FullVessel, {}, /Import both from the same entry/],
])('what needs the other edition says which entry to import: %#', async (Glass, props, message) => {
  const canvas = await openCanvas();
  await canvas.render(
    <Fluid>
      <Glass {...props}>
        <Cup />
      </Glass>
    </Fluid>,
  );
  expect(canvas.errors.splice(0)[0].message).toMatch(message);
});
