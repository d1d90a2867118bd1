import {
  CanvasTexture,
  CylinderGeometry,
  Mesh,
  MeshPhysicalMaterial,
  MeshStandardMaterial,
  SRGBColorSpace,
} from 'three';

/** Its radius in metres, and its colours. */
export interface Citrus {
  readonly radius: number;
  readonly rind: string;
  readonly pith: string;
  readonly flesh: readonly [string, string];
}

export const LEMON: Citrus = {
  radius: 0.022,
  rind: '#f2c40e',
  pith: '#fbf3cf',
  flesh: ['#f0d24a', '#e9c431'],
};
export const ORANGE: Citrus = {
  radius: 0.029,
  rind: '#f07f0c',
  pith: '#fde9c0',
  flesh: ['#fba41e', '#f58f12'],
};

function drawFace({ rind, pith, flesh }: Citrus): CanvasTexture {
  const size = 256;
  const canvas = Object.assign(document.createElement('canvas'), { width: size, height: size });
  const pen = canvas.getContext('2d') as CanvasRenderingContext2D;
  const fillSector = (color: string, radius: number, from = 0, to = 2 * Math.PI) => {
    pen.fillStyle = color;
    pen.beginPath();
    pen.moveTo(0, 0);
    pen.arc(0, 0, radius, from, to);
    pen.fill();
  };
  pen.setTransform(size / 2, 0, 0, size / 2, size / 2, size / 2);
  fillSector(rind, 1.5);
  fillSector(pith, 0.94);
  const segments = 9;
  for (let segment = 0; segment < segments; segment++) {
    pen.rotate((2 * Math.PI) / segments);
    pen.translate(0.07, 0);
    // Streaks of two shades stand for the sacs of juice.
    for (let streak = 0; streak < 9; streak++) {
      const from = ((streak - 4.5) / 9) * 0.67;
      fillSector(flesh[streak % 2 ? 0 : 1], 0.76, from, from + 0.08);
    }
    pen.translate(-0.07, 0);
  }
  return Object.assign(new CanvasTexture(canvas), { colorSpace: SRGBColorSpace });
}

export function createSlice(fruit: Citrus): Mesh {
  const rind = new MeshStandardMaterial({ color: fruit.rind, roughness: 0.45 });
  const map = drawFace(fruit);
  // It glows a little, as light comes through a real slice.
  const flesh = new MeshPhysicalMaterial({
    map,
    emissiveMap: map,
    emissive: 0x999999,
    roughness: 0.3,
    clearcoat: 1,
  });
  return new Mesh(new CylinderGeometry(fruit.radius, fruit.radius, 0.005, 40), [
    rind,
    flesh,
    flesh,
  ]);
}
