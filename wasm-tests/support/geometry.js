import { Vector3 } from 'three';

/** The corners of each triangle in a geometry's draw range. */
export function trianglesOf({ index, attributes, drawRange }) {
  const corner = (i) => new Vector3().fromBufferAttribute(attributes.position, index.getX(i));
  return Array.from({ length: drawRange.count / 3 }, (_, t) =>
    [0, 1, 2].map((k) => corner(3 * t + k)),
  );
}

export function enclosedVolume(geometry) {
  return trianglesOf(geometry).reduce((sum, [a, b, c]) => sum + a.dot(b.cross(c)) / 6, 0);
}
