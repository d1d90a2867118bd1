import { Canvas } from '@react-three/fiber';
import { type LiquidBody, media, ml } from 'decant';
import { StrictMode, useEffect, useState } from 'react';
import { createRoot } from 'react-dom/client';
import { NeutralToneMapping, setConsoleFunction } from 'three';
import { bottleWare, createGlass, glassWare } from '../shared/glassware.js';
import { dressStudio } from '../shared/studio.js';
import { Fluid, Vessel } from './fluid.js';

// React Three Fiber 9 makes a THREE.Clock of its own, which Three.js has since deprecated.
setConsoleFunction((type, message, ...more) => {
  if (!message.startsWith('THREE.Clock:')) console[type](message, ...more);
});

const MEASURE = ml(60);
const [bottleMesh, glassMesh] = [createGlass(bottleWare), createGlass(glassWare)];

function Bar() {
  const [bottle, setBottle] = useState<LiquidBody | null>(null);
  const [glass, setGlass] = useState<LiquidBody | null>(null);
  const [round, setRound] = useState(0);
  const [poured, setPoured] = useState(0);

  useEffect(() => {
    const pour = bottle && glass && bottle.pourInto(glass, { volume: MEASURE });
    setPoured(0);
    pour?.finished.then(({ delivered, cancelled }) => cancelled || setPoured(delivered));
    return () => pour?.cancel();
  }, [bottle, glass]);

  return (
    <>
      <Canvas
        frameloop="demand"
        // The class places it beside the page's text, once its inline styles are out of the way.
        className="scene"
        style={{ position: undefined, width: undefined, height: undefined }}
        camera={{ fov: 22, position: [-0.03, 0.42, 1.05] }}
        gl={{ toneMapping: NeutralToneMapping }}
        onCreated={({ gl, scene, camera }) => {
          dressStudio(gl, scene);
          camera.lookAt(-0.03, 0.12, 0);
        }}
      >
        <Fluid key={round}>
          <Vessel x={-0.1} medium={media.juice} volume={ml(340)} onBody={setBottle}>
            <primitive object={bottleMesh} />
          </Vessel>
          <Vessel x={0.08} onBody={setGlass}>
            <primitive object={glassMesh} />
          </Vessel>
        </Fluid>
      </Canvas>
      <footer>
        <button type="button" onClick={() => setRound(round + 1)}>
          Mount it again
        </button>
        <p>
          Poured <output>{(poured / ml(1)).toFixed(0)}</output> ml
        </p>
      </footer>
    </>
  );
}

createRoot(document.getElementById('root') as HTMLElement).render(
  <StrictMode>
    <Bar />
  </StrictMode>,
);
