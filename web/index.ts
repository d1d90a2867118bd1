export type { Accounts } from './accounts.js';
export type { TubeMeniscus } from './capillarity.js';
export type {
  ColliderOptions,
  ColliderShape,
  MeshShape,
  PlaneShape,
  Solid,
} from './collider-options.js';
export type { Drop } from './drops.js';
export { FluidError, type FluidErrorCode } from './errors.js';
export type {
  BodyEvent,
  FluidEventMap,
  FluidEventType,
  GlugEvent,
  ReceiveEvent,
  WorldEvent,
} from './events.js';
export type { FlipLiquidOptions } from './flip-options.js';
export type {
  BuoyancyVolumeOptions,
  FloatingBodyOptions,
  LiquidForceOptions,
  LiquidForces,
  SolidMotion,
} from './floating-options.js';
export type { Triangles } from './input/triangles.js';
export { type ColorValue, type Medium, media, type Portion, type PortionOptions } from './media.js';
export { type HollowOptions, MeshVessel, type MeshVesselOptions } from './mesh-vessel.js';
export type { FillBoxOptions, ParticleFluidOptions } from './particle-options.js';
export type { HoleOptions, PipeEnd, PipeFlowOptions, PipeOptions } from './plumbing-options.js';
export { type ProfilePoint, RevolvedVessel } from './revolved-vessel.js';
export type {
  Muscle,
  RodNetworkOptions,
  RodNodeOptions,
  RodOptions,
  RodPoint,
} from './rod-options.js';
export type {
  SmokeBrush,
  SmokeForceOptions,
  SmokeOptions,
  SmokeRegion,
  SmokeSide,
  SmokeSourceOptions,
  SmokeWall,
  SmokeWallType,
} from './smoke-options.js';
export type { TapOptions } from './tap-options.js';
export { BuoyancyVolume, type Vec3Target, type WaveHeight } from './things/buoyancy-volume.js';
export { Collider } from './things/collider.js';
export { FlipLiquid } from './things/flip-liquid.js';
export { FloatingBody } from './things/floating-body.js';
export { Hole } from './things/hole.js';
export { Jet } from './things/jet.js';
export { LiquidBody, type Mouth } from './things/liquid-body.js';
export { type CollisionCounts, ParticleFluid } from './things/particle-fluid.js';
export { Pipe } from './things/pipe.js';
export { Pour, type PourOptions, type PourResult, type PourState } from './things/pour.js';
export { Puddle } from './things/puddle.js';
export { RodNetwork } from './things/rod-network.js';
export { Smoke, type SmokeField } from './things/smoke.js';
export { SmokeSource } from './things/smoke-source.js';
export { Tap } from './things/tap.js';
export { ml, type Quat, type Vec3 } from './units.js';
export { FluidWorld, type Thing } from './world.js';
export type {
  BodyOptions,
  FloorPlane,
  HostOptions,
  SoluteOptions,
  WorldOptions,
} from './world-options.js';
