// A model is read as Three.js would draw it.
import { ml } from 'decant';
import {
  BatchedMesh,
  Bone,
  BoxGeometry,
  BufferAttribute,
  CylinderGeometry,
  Group,
  Matrix4,
  Mesh,
  MeshBasicMaterial,
  Skeleton,
  SkinnedMesh,
  Vector3,
} from 'three';
import { mergeGeometries } from 'three/addons/utils/BufferGeometryUtils.js';
import { expect, test } from 'vitest';
import { faceting, lathe, modelStage, walled } from '../../support/meshes.js';
import { at, cylinder, table } from '../../support/shapes.js';
import { addGlass, createWorld, expectWithin } from '../../support/worlds.js';

const tumbler = () => lathe(walled(cylinder()));
const TUMBLER = Math.PI * 0.03 ** 2 * 0.1 * faceting(64);
// Geometries and instance matrices hold float32.
const ROUNDING = 1e-5;
const hidden = () => new MeshBasicMaterial({ visible: false });

async function stage() {
  const world = await createWorld({ floor: table });
  return { world, ...modelStage(world) };
}

const rimOf = (body) => new Vector3().copy(body.mouths[0].center).add(body.position);

test.each([false, true])(
  'a skinned mesh is transformed once, if rendered is %s',
  async (isRendered) => {
    const { scene, add } = await stage();
    const geometry = tumbler();
    const { count } = geometry.attributes.position;
    const weights = Float32Array.from({ length: 4 * count }, (_, i) => (i % 4 ? 0 : 1));
    geometry.setAttribute('skinIndex', new BufferAttribute(new Uint16Array(4 * count), 4));
    geometry.setAttribute('skinWeight', new BufferAttribute(weights, 4));
    const [mesh, bone] = [new SkinnedMesh(geometry), new Bone()];
    mesh.add(bone).bind(new Skeleton([bone]));
    bone.scale.y = 1.5;
    const model = new Group().add(mesh);
    model.position.set(1, 2, 3);
    model.scale.setScalar(2);
    scene.add(model);
    if (isRendered) scene.updateMatrixWorld();

    const body = add(model);
    expectWithin(body.capacity, 8 * 1.5 * TUMBLER, ROUNDING);
    expect(rimOf(body).distanceTo(at(1, 2.3, 3))).toBeLessThan(1e-6);
  },
);

test('a batch is read with its instance matrices, less what is hidden or deleted', async () => {
  const { add } = await stage();
  const batch = new BatchedMesh(5, 2000, 8000);
  const [plug, glass] = [new BoxGeometry(0.2, 0.2, 0.2), tumbler()].map((each) =>
    batch.addGeometry(each),
  );
  const [deleted, unseen] = [batch.addInstance(plug), batch.addInstance(plug)];
  batch.setMatrixAt(
    batch.addInstance(glass),
    new Matrix4().makeScale(1, 2, 1).setPosition(0.5, 0, 0),
  );
  batch.deleteInstance(deleted).setVisibleAt(unseen, false);
  const body = add(batch);
  expectWithin(body.capacity, 2 * TUMBLER, ROUNDING);
  expect(rimOf(body).distanceTo(at(0.5, 0.2))).toBeLessThan(1e-6);
});

test('a hit box is not solid, as a mesh or as a group of faces, unless it is all there is', async () => {
  const { world, view, add } = await stage();
  const box = () => new CylinderGeometry(0.04, 0.04, 0.12).translate(0, 0.05, 0);
  const models = [
    new Group().add(new Mesh(tumbler()), new Mesh(box(), hidden())),
    new Mesh(mergeGeometries([box(), tumbler()], true), [hidden(), new MeshBasicMaterial()]),
    new Mesh(tumbler(), hidden()),
  ];
  for (const [index, model] of models.entries()) {
    const body = add(model.translateX(index).translateY(0.003));
    expectWithin(body.capacity, TUMBLER, ROUNDING);
    world.addTap({ position: at(index, 0.15), diameter: 0.004, flow: ml(10) });
  }
  for (let frame = 0; frame < 10; frame++) view.update(0.1);
  for (const body of world.bodies) expect(body.volume).toBeGreaterThan(ml(8));
});

test.each([
  ['added', ({ add }, mesh) => add(mesh, { volume: ml(200) })],
  ['rescaled', ({ add }, mesh) => add(mesh, { volume: ml(200), capacity: ml(400) })],
  [
    'bound',
    ({ world, view }, mesh) => {
      const body = addGlass(world, { volume: ml(200) });
      view.bind(body, mesh);
      return body;
    },
  ],
])('an object with a pivot that is %s stays on its body through a pour', async (_, attach) => {
  const set = await stage();
  const { world, view, scene } = set;
  const mesh = new Mesh(tumbler()).translateY(0.004);
  mesh.pivot = new Vector3(0.03, 0.1, 0);
  scene.add(mesh);
  const body = attach(set, mesh);
  body.pourInto(addGlass(world, { position: at(0.2, 0.002) }), { volume: ml(30) });
  while (body.pour) {
    view.update(0.05);
    mesh.updateMatrixWorld();
    const origin = new Vector3().setFromMatrixPosition(mesh.matrixWorld);
    expect(origin.distanceTo(body.position)).toBeLessThan(1e-9);
  }
  view.update(0.05);
  expect(new Vector3(0, 0.004, 0).distanceTo(body.position)).toBeLessThan(1e-6);
});
