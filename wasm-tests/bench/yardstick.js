import { readFileSync } from 'node:fs';
import { createRequire } from 'node:module';
import { dirname, join } from 'node:path';

const require = createRequire(import.meta.url);

export function median(values) {
  return values.toSorted((a, b) => a - b)[values.length >> 1];
}

async function loadLiquidFun() {
  const folder = dirname(require.resolve('liquidfun-wasm'));
  const wasmBinary = readFileSync(join(folder, 'Box2D.simd.wasm'));
  return require(join(folder, 'Box2D.simd.js'))({ wasmBinary });
}

/** L, in ms: one particle iteration of LiquidFun on a dam break of 10,000 particles. */
export async function measureYardstick() {
  const b2 = await loadLiquidFun();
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

  const iterations = 4;
  const times = Array.from({ length: 220 }, () => {
    const start = performance.now();
    world.Step(1 / 120, 1, 1, iterations);
    return (performance.now() - start) / iterations;
  });
  return { milliseconds: median(times.slice(20)), particles: system.GetParticleCount() };
}
