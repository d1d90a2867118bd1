'use client';

import { Canvas } from '@react-three/fiber';
import { ml } from 'decant';
import { useFluid } from 'decant/react';
import { useEffect } from 'react';

export function Stage({ children }) {
  return <Canvas style={{ height: 100 }}>{children}</Canvas>;
}

export function Reading() {
  const { world } = useFluid();
  useEffect(() => {
    const volume = Math.round(world.accounts.inVessels / ml(1));
    window.reading = `${volume} ml and ${world.floatingBodies.length} cubes`;
  }, [world]);
  return null;
}
