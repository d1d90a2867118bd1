import { MeshVessel } from 'decant';
import { LatheGeometry, Vector2 } from 'three';
import { at, cylinder, profile, table } from './shapes.js';
import { addGlass, createWorld } from './worlds.js';

/** A tumbler 70 mm across and 100 mm tall, on the table, as a lathe or as triangles. */
export async function tumbler(kind, volume) {
  const world = await createWorld({ floor: table });
  const options = { volume, position: at(0, 0.005) };
  if (kind === 'lathe') return { world, glass: addGlass(world, options, cylinder(0.035)) };
  const outline = profile(
    [0, -0.004],
    [0.037, -0.004],
    [0.037, 0.1],
    [0.035, 0.1],
    [0.035, 0],
    [0, 0],
  );
  const { attributes, index } = new LatheGeometry(
    outline.map(({ x, y }) => new Vector2(x, y)),
    48,
  );
  const shape = new MeshVessel({ positions: attributes.position.array, indices: index.array });
  return { world, glass: world.addBody({ shape, ...options }) };
}
