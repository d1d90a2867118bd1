import type { RefObject } from 'react';
import type { Object3D } from 'three';

type NodeProp = Object3D | string | RefObject<Object3D | null>;

/** Nodes of a model, their names, or refs to them. */
export type NodesProp = NodeProp | readonly NodeProp[];

/** The nodes and names that a prop stands for now. An empty ref stands for none. */
export function resolveNodes(prop: NodesProp | undefined): (Object3D | string)[] {
  return [prop ?? []].flat().flatMap((node) => {
    const isRef = typeof node === 'object' && node !== null && 'current' in node;
    return isRef ? (node.current ?? []) : node;
  });
}

/** A loader may have changed a name to make it unique, and kept the artist's in `userData`. */
export function isAmong(node: Object3D, nodes: readonly (Object3D | string)[]): boolean {
  return nodes.some((each) => each === node || each === node.name || each === node.userData.name);
}
