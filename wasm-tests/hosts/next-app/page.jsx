'use client';

// Next renders this on the server first, so these two are bundled for both sides.
import { ml } from 'decant';
import { FluidView } from 'decant/three';
import { useEffect } from 'react';

export default function Page() {
  useEffect(() => {
    import('../checks.js').then(() => import('../readme.js'));
  }, []);
  return <p hidden>{`${typeof FluidView} ${ml(1)}`}</p>;
}
