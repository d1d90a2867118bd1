// A server component, which can name these only because decant/react says 'use client' itself.
import { media } from 'decant';
import { Fluid, Ice, PourControls, Vessel } from 'decant/react';
import { Reading, Stage } from './stage.jsx';

export default function Page() {
  return (
    <Stage>
      <Fluid floor>
        <Vessel interior medium={media.wine} fill={0.5}>
          <mesh>
            <boxGeometry args={[0.05, 0.08, 0.05]} />
          </mesh>
          <Ice count={2} />
        </Vessel>
        <PourControls />
        <Reading />
      </Fluid>
    </Stage>
  );
}
