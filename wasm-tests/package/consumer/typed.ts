import { FluidWorld, type LiquidBody, media, ml, RevolvedVessel } from 'decant';
import 'decant/element';
import { FluidWorld as LiteWorld } from 'decant/lite';
import { FluidView } from 'decant/three';
import { Object3D, Quaternion, Vector2, Vector3 } from 'three';

using world = await FluidWorld.create({ gravity: new Vector3(0, -1.62, 0) });
const shape = new RevolvedVessel([new Vector2(0.03, 0), new Vector2(0.03, 0.1)]);
const glass: LiquidBody = world.addBody({ shape, medium: media.honey, volume: ml(50) });
glass.place(new Vector3(), new Quaternion());
glass.add(glass.take(ml(5)));
world.addEventListener('receive', ({ volume, source }) => volume.toFixed() + source?.id);
new FluidView(world).bind(glass, new Object3D());
new FluidView(await LiteWorld.restore(world.snapshot())).bind(glass, new Object3D());
// @ts-expect-error An Euler is not a rotation.
glass.place(new Vector3(), new Object3D().rotation);

const pour = document.createElement('decant-pour');
pour.addEventListener('pourend', ({ detail }) => detail.delivered + (pour.target?.volume ?? 0));
pour.addEventListener('click', ({ clientX }) => world.record({ duration: 1 }).seek(clientX));
