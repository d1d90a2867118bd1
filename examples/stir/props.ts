import {
  CanvasTexture,
  CylinderGeometry,
  Group,
  Mesh,
  MeshPhysicalMaterial,
  MeshStandardMaterial,
  SphereGeometry,
  SRGBColorSpace,
} from 'three';

/** A bar spoon that stands on its tip, with its bowl facing along z. */
export function createSpoon(): Group {
  const steel = new MeshStandardMaterial({ color: 0xd8d8dc, metalness: 1, roughness: 0.28 });
  const bowl = new SphereGeometry(1, 20, 14).scale(0.011, 0.017, 0.0012);
  const bowlPoints = bowl.getAttribute('position');
  for (let i = 0; i < bowlPoints.count; i++) {
    const spread = (bowlPoints.getX(i) / 0.011) ** 2 + (bowlPoints.getY(i) / 0.017) ** 2;
    bowlPoints.setZ(i, bowlPoints.getZ(i) + 0.003 * (spread - 1));
  }
  bowl.translate(0, 0.017, 0).computeVertexNormals();

  // The handle is a square bar, twisted.
  const handle = new CylinderGeometry(0.0022, 0.0022, 0.19, 4, 120).toNonIndexed();
  const points = handle.getAttribute('position');
  for (let i = 0; i < points.count; i++) {
    const [x, z, turn] = [points.getX(i), points.getZ(i), 170 * points.getY(i)];
    points.setX(i, x * Math.cos(turn) - z * Math.sin(turn));
    points.setZ(i, x * Math.sin(turn) + z * Math.cos(turn));
  }
  handle.translate(0, 0.127, 0).computeVertexNormals();
  return new Group().add(new Mesh(bowl, steel), new Mesh(handle, steel));
}

function createOlive(): Mesh {
  const skin = new MeshPhysicalMaterial({ color: 0x6f7d1e, roughness: 0.35, clearcoat: 0.6 });
  const olive = new Mesh(new SphereGeometry(0.009, 24, 16).scale(1, 1.35, 1), skin);
  const pepper = new MeshStandardMaterial({ color: 0xc2301a, roughness: 0.4 });
  return olive.add(new Mesh(new SphereGeometry(0.004, 12, 8).translate(0, 0.0088, 0), pepper));
}

function drawLemonFace(): CanvasTexture {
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
  fillSector('#f2c40e', 1.5);
  fillSector('#fbf3cf', 0.94);
  const segments = 9;
  for (let segment = 0; segment < segments; segment++) {
    pen.rotate((2 * Math.PI) / segments);
    pen.translate(0.07, 0);
    // Streaks of two yellows stand for the sacs of juice.
    for (let streak = 0; streak < 9; streak++) {
      const from = ((streak - 4.5) / 9) * 0.67;
      fillSector(streak % 2 ? '#f0d24a' : '#e9c431', 0.76, from, from + 0.08);
    }
    pen.translate(-0.07, 0);
  }
  return Object.assign(new CanvasTexture(canvas), { colorSpace: SRGBColorSpace });
}

function createLemonSlice(): Mesh {
  const rind = new MeshStandardMaterial({ color: 0xf2c40e, roughness: 0.45 });
  const flesh = new MeshPhysicalMaterial({ map: drawLemonFace(), roughness: 0.3, clearcoat: 1 });
  return new Mesh(new CylinderGeometry(0.022, 0.022, 0.005, 40), [rind, flesh, flesh]);
}

/** Each one's model, and its density in kg/m³. An olive sinks, and a slice with its pith floats. */
export const garnishes = {
  Olive: { model: createOlive(), density: 1040 },
  Lemon: { model: createLemonSlice(), density: 880 },
};
