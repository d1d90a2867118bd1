import { useFrame, useThree } from '@react-three/fiber';
import { FluidWorld, type LiquidBody, type Medium } from 'decant';
import { FluidView, PourControls } from 'decant/three';
import { createContext, type ReactNode, useContext, useEffect, useRef, useState } from 'react';
import type { Group } from 'three';
import { addNavigation } from '../shared/navigation.js';

const TABLE = [{ normal: { x: 0, y: 1, z: 0 }, offset: 0 }];
const ViewContext = createContext<FluidView | null>(null);
const timed = addNavigation();

/** Owns a world. Each effect frees what it made, so mounting twice leaves nothing behind. */
export function Fluid({ children }: { children: ReactNode }) {
  const { scene, camera, gl, invalidate } = useThree();
  const [view, setView] = useState<FluidView | null>(null);

  useEffect(() => {
    let isMounted = true;
    const started = FluidWorld.create({ floor: TABLE }).then((world) => {
      const made = new FluidView(world);
      const controls = new PourControls(made, camera, gl.domElement);
      made.addEventListener('wake', () => invalidate());
      scene.add(made);
      if (isMounted) setView(made);
      return [controls, made, world];
    });
    return () => {
      isMounted = false;
      setView(null);
      started.then((parts) => {
        for (const part of parts) part.dispose();
      });
    };
  }, [scene, camera, gl, invalidate]);

  useFrame((_, dt) => {
    if (!view) return;
    timed(() => view.update(Math.max(dt, 0)));
    if (!view.sleeping) invalidate();
  });
  return view && <ViewContext value={view}>{children}</ViewContext>;
}

interface VesselProps {
  readonly x: number;
  readonly medium?: Medium;
  readonly volume?: number;
  readonly onBody: (body: LiquidBody | null) => void;
  readonly children: ReactNode;
}

/** Makes a body of the meshes inside it. */
export function Vessel({ x, medium, volume = 0, onBody, children }: VesselProps) {
  const view = useContext(ViewContext);
  const group = useRef<Group>(null);
  useEffect(() => {
    if (!view || !group.current) return;
    const body = view.addVessel(group.current, { volume, ...(medium && { medium }) });
    onBody(body);
    return () => {
      onBody(null);
      view.world.remove(body);
    };
  }, [view, medium, volume, onBody]);
  return (
    <group ref={group} position-x={x}>
      {children}
    </group>
  );
}
