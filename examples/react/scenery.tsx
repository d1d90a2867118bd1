import { type CanvasProps, useThree } from '@react-three/fiber';
import { useFluid } from 'decant/react';
import { createGlassware, type GlasswareName } from 'decant/three';
import { useEffect, useLayoutEffect, useMemo } from 'react';
import { NeutralToneMapping, type PerspectiveCamera, setConsoleFunction, Vector3 } from 'three';
import { BAR } from '../shared/bar.js';
import { addNavigation } from '../shared/navigation.js';

// React Three Fiber 9 makes a THREE.Clock of its own, which Three.js has since deprecated.
setConsoleFunction((type, message, ...more) => {
  if (!message.startsWith('THREE.Clock:')) console[type](message, ...more);
});

const FOCUS = new Vector3(-0.04, 0.135, 0);
/** What is kept in view, m. */
const [WIDTH, HEIGHT] = [0.46, 0.42];
const timed = addNavigation();

/** The props of a `<Canvas>` that shows the bar. */
export const barCanvas: CanvasProps = {
  // The class places it beside the page's text, once its inline styles are out of the way.
  className: 'scene',
  style: { position: undefined, width: undefined, height: undefined },
  shadows: 'percentage',
  gl: { toneMapping: NeutralToneMapping },
  onCreated: ({ gl, scene }) => BAR.dress(gl, scene),
};

/** Aims the camera at the counter, whatever the shape of the canvas. */
export function Framing() {
  const { camera, size, invalidate } = useThree();
  useLayoutEffect(() => {
    const height = Math.max(HEIGHT, (WIDTH * size.height) / size.width);
    const fov = (360 / Math.PI) * Math.atan(height / 2 / BAR.eye.length());
    Object.assign(camera as PerspectiveCamera, { fov, far: 20 }).updateProjectionMatrix();
    camera.position.addVectors(FOCUS, BAR.eye);
    camera.lookAt(FOCUS);
    invalidate();
  }, [camera, size, invalidate]);
  return null;
}

/** React Three Fiber leaves a primitive for its maker to dispose of. */
export function Glassware({ name }: { readonly name: GlasswareName }) {
  const mesh = useMemo(() => createGlassware(name), [name]);
  useEffect(
    () => () => {
      mesh.geometry.dispose();
      mesh.material.dispose();
    },
    [mesh],
  );
  return <primitive object={mesh} />;
}

/** Shows what the view's updates cost, as every example does. */
export function CostMeter() {
  const { view } = useFluid();
  useEffect(() => {
    const { update } = view;
    view.update = (dt) => timed(() => update.call(view, dt));
    return () => {
      view.update = update;
    };
  }, [view]);
  return null;
}
