import { Canvas } from '@react-three/fiber';
import { type LiquidBody, media } from 'decant';
import { Collider, Fluid, Ice, PourControls, useFluid, Vessel } from 'decant/react';
import { useRef } from 'react';
import type { Mesh } from 'three';

function Glass() {
  const { world } = useFluid();
  const [glass, lid] = [useRef<LiquidBody>(null), useRef<Mesh>(null)];
  return (
    <>
      <Vessel
        ref={glass}
        medium={media.wine}
        fill={0.5}
        lid={lid}
        position={[0.1, 0, 0]}
        onClick={({ point }) => glass.current?.knock(point, 1e-6)}
        onReceive={({ volume, source }) => volume.toFixed() + source?.id + world.time}
      >
        <mesh ref={lid} />
      </Vessel>
      <Ice body={glass} count={2} />
      {/* @ts-expect-error A medium is an object, and not its name. */}
      <Vessel medium="wine" />
    </>
  );
}

export const page = (
  <Canvas>
    <Fluid floor quality="traced">
      <Glass />
      <Collider rotation-x={1} />
      <PourControls onGrab={({ body }) => body.fill} />
    </Fluid>
  </Canvas>
);
