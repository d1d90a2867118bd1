import { readFileSync } from 'node:fs';
import { createRequire } from 'node:module';
import { dirname, join } from 'node:path';

const require = createRequire(import.meta.url);

export function median(values) {
  return values.toSorted((a, b) => a - b)[values.length >> 1];
}

/** Resolves to a function that measures L. */
export async function loadYardstick() {
  const folder = dirname(require.resolve('liquidfun-wasm'));
  const wasmBinary = readFileSync(join(folder, 'Box2D.simd.wasm'));
  const b2 = await require(join(folder, 'Box2D.simd.js'))({ wasmBinary });
  return () => timeDamBreak(b2);
}

/** L, in ms: one particle iteration of LiquidFun on a dam break of 10,000 particles. */
function timeDamBreak(b2) {
  const point = (x, y) => new b2.b2Vec2(x, y);
  const world = new b2.b2World(point(0, -10));
  const tank = world.CreateBody(new b2.b2BodyDef());
  const corners = [point(0, 0), point(10, 0), point(10, 10), point(0, 10)];
  corners.forEach((corner, i) => {
    const wall = new b2.b2EdgeShape();
    wall.SetTwoSided(corner, corners[(i + 1) % 4]);
    tank.CreateFixture(wall, 0);
  });

  const system = world.CreateParticleSystem(
    Object.assign(new b2.b2ParticleSystemDef(), { radius: 0.025 }),
  );
  const square = new b2.b2PolygonShape();
  square.SetAsBox(1.875, 1.875, point(1.9, 1.9), 0);
  system.CreateParticleGroup(Object.assign(new b2.b2ParticleGroupDef(), { shape: square }));
  if (system.GetParticleCount() !== 10_000) throw new Error('The yardstick has changed.');

  const iterations = 4;
  const times = Array.from({ length: 220 }, () => {
    const start = performance.now();
    world.Step(1 / 120, 1, 1, iterations);
    return (performance.now() - start) / iterations;
  });
  b2.destroy(world);
  return median(times.slice(20));
}
