// Runs in a page: a bar whose props a test sets through `window.app`.
import { Canvas, useThree } from '@react-three/fiber';
import { media } from 'decant';
import { Collider, Fluid, Ice, PourControls, Vessel } from 'decant/react';
import { createGlassware } from 'decant/three';
import { StrictMode, useEffect, useLayoutEffect, useMemo, useState } from 'react';
import { createRoot } from 'react-dom/client';
import { OrthographicCamera, PerspectiveCamera, setConsoleFunction, Vector3 } from 'three';

// React Three Fiber 9 makes a THREE.Clock of its own, which Three.js has since deprecated.
setConsoleFunction((type, message, ...more) => {
  if (!message.startsWith('THREE.Clock:')) console[type](message, ...more);
});

const DRINKS = {
  whisky: media.whisky,
  cordial: { ...media.water, name: 'cordial', color: 0xe02030, colorDepth: 0.05 },
};

const app = { glass: { current: null }, fluid: { current: null }, grabs: [] };
window.app = app;

const instances = [];
const { instantiate } = WebAssembly;
WebAssembly.instantiate = async (...args) => {
  const instance = await instantiate(...args);
  // Any function that is still held keeps its instance's memory, so that is what is watched.
  const memories = Object.values(args[1]).flatMap(Object.values);
  instances.push(new WeakRef(memories.find((each) => each instanceof WebAssembly.Memory)));
  return instance;
};
/** How many wasm instances there have been, and how many have not been collected. */
app.countInstances = () => ({
  made: instances.length,
  kept: instances.filter((each) => each.deref()).length,
});

/** Where a point of the scene is on the page, which the canvas fills. */
app.onPage = (x, y) => {
  const place = new Vector3(x, y, 0).project(app.three().camera);
  return { x: ((1 + place.x) * innerWidth) / 2, y: ((1 - place.y) * innerHeight) / 2 };
};

function Glassware({ name }) {
  const mesh = useMemo(() => createGlassware(name), [name]);
  useEffect(() => () => [mesh.geometry, mesh.material].map((part) => part.dispose()), [mesh]);
  return <primitive object={mesh} />;
}

// They are made once, since a renderer keeps a target for each camera that has seen through glass.
const CAMERAS = {
  front: new PerspectiveCamera(30, 1.5, 0.1, 10).translateZ(0.8),
  back: new OrthographicCamera(-0.3, 0.3, 0.2, -0.2, 0.1, 10).translateZ(-0.8),
};

function Camera({ side }) {
  const [get, set] = [useThree((three) => three.get), useThree((three) => three.set)];
  useLayoutEffect(() => {
    const camera = CAMERAS[side];
    camera.manual = true;
    camera.position.y = 0.1;
    camera.lookAt(0, 0.1, 0);
    set({ camera });
    app.three = get;
  }, [side, get, set]);
  return null;
}

function Bar() {
  const [props, setProps] = useState({
    ...{ mount: 0, quality: 'standard', paused: false },
    ...{ side: 'front', model: 'tumbler', drink: 'whisky', cubes: 2 },
  });
  const [fill, setFill] = useState(0.2);
  app.set = (changes) => setProps((last) => ({ ...last, ...changes }));
  return (
    <>
      <Canvas frameloop="demand" style={{ position: 'fixed', inset: 0 }}>
        <color attach="background" args={['white']} />
        <Camera side={props.side} />
        <Fluid
          key={props.mount}
          ref={app.fluid}
          quality={props.quality}
          paused={props.paused}
          floor
        >
          <Vessel
            ref={app.glass}
            medium={{ ...DRINKS[props.drink] }}
            fill={fill}
            position={new Vector3(0.1, 0, 0)}
          >
            <Glassware name={props.model} />
            <Ice count={props.cubes} />
          </Vessel>
          <Collider position-x={-0.2}>
            <mesh>
              <boxGeometry args={[0.02, 0.02, 0.02]} />
            </mesh>
          </Collider>
          <PourControls onGrab={({ body }) => app.grabs.push(body.id)} />
        </Fluid>
      </Canvas>
      <input
        type="range"
        max={0.8}
        step={0.01}
        value={fill}
        onChange={({ target }) => setFill(target.valueAsNumber)}
        style={{ position: 'fixed' }}
      />
    </>
  );
}

createRoot(document.body.appendChild(document.createElement('div'))).render(
  <StrictMode>
    <Bar />
  </StrictMode>,
);
