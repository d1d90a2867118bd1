export { FluidError, type FluidErrorCode } from './base/errors.js';
export { ml } from './base/units.js';
export type { Quat, Vec3 } from './base/vectors.js';
export type { BodyOptions } from './bodies/body-options.js';
export type { HoleOptions } from './bodies/hole.js';
export { Hole } from './bodies/hole.js';
export { type BodySample, LiquidBody, type Mouth } from './bodies/liquid-body.js';
export { Clip } from './clips/clip.js';
export type { ClipOptions } from './clips/clip-options.js';
export { Collider } from './colliders/collider.js';
export type {
  ColliderOptions,
  ColliderShape,
  MeshShape,
  PlaneShape,
} from './colliders/collider-options.js';
export { FlipLiquid } from './flip/flip-liquid.js';
export type { FlipLiquidOptions } from './flip/flip-options.js';
export { BuoyancyVolume, type Vec3Target, type WaveHeight } from './floating/buoyancy-volume.js';
export type { BuoyancyVolumeOptions } from './floating/buoyancy-volume-options.js';
export { FloatingBody } from './floating/floating-body.js';
export type {
  ConvexShape,
  FloatingBodyOptions,
  LiquidForceOptions,
  LiquidForces,
  SolidMotion,
  Substance,
} from './floating/floating-options.js';
export type { Drop } from './free-liquid/drop.js';
export { Puddle } from './free-liquid/puddle.js';
export { Tap } from './free-liquid/tap.js';
export type { TapOptions } from './free-liquid/tap-options.js';
export type { TubeMeniscus } from './media/capillarity.js';
export {
  type ColorValue,
  type MeasuredPortion,
  type Medium,
  media,
  type Portion,
  type PortionOptions,
} from './media/media.js';
export type { SoluteOptions } from './media/solutes.js';
export { type CollisionCounts, ParticleFluid } from './particles/particle-fluid.js';
export type { FillBoxOptions, ParticleFluidOptions } from './particles/particle-options.js';
export { Pipe } from './pipes/pipe.js';
export type { PipeEnd, PipeFlowOptions, PipeOptions } from './pipes/pipe-options.js';
export { Pour, type PourResult, type PourState } from './pours/pour.js';
export type { PourOptions } from './pours/pour-options.js';
export { RodNetwork } from './rods/rod-network.js';
export type {
  Muscle,
  RodNetworkOptions,
  RodNodeOptions,
  RodOptions,
  RodPoint,
} from './rods/rod-options.js';
export type { AsyncOptions } from './shapes/job.js';
export { type HollowOptions, MeshVessel, type MeshVesselOptions } from './shapes/mesh-vessel.js';
export type { ProfilePoint } from './shapes/profile-point.js';
export { RevolvedVessel } from './shapes/revolved-vessel.js';
export type { Solid } from './shapes/solid.js';
export type { Triangles } from './shapes/triangles.js';
export { Smoke } from './smoke/smoke.js';
export type { SmokeField } from './smoke/smoke-fields.js';
export type {
  SmokeOptions,
  SmokeSide,
  SmokeWall,
  SmokeWallType,
} from './smoke/smoke-options.js';
export type {
  SmokeBrush,
  SmokeForceOptions,
  SmokeRegion,
  SmokeSourceOptions,
} from './smoke/smoke-regions.js';
export { SmokeSource } from './smoke/smoke-source.js';
export type { Accounts } from './world/accounts.js';
export type {
  BodyEvent,
  ClinkEvent,
  FluidEventMap,
  FluidEventType,
  GlugEvent,
  ImpactEvent,
  MeltEvent,
  ReceiveEvent,
  SplashEvent,
  WorldEvent,
} from './world/events.js';
export { FluidWorld } from './world/fluid-world.js';
export type { Thing } from './world/thing.js';
export { Jet } from './world/thing.js';
export type {
  FloorPlane,
  HostOptions,
  WorldOptions,
} from './world/world-options.js';
