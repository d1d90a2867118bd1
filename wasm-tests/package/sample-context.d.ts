// What the manual's samples use without making or importing it.
import type * as decant from 'decant';
import 'decant/element';
import type * as decantThree from 'decant/three';
import type * as three from 'three';

declare global {
  const FluidWorld: typeof decant.FluidWorld;
  const media: typeof decant.media;
  const ml: typeof decant.ml;
  const FluidView: typeof decantThree.FluidView;
  const createGlassMaterial: typeof decantThree.createGlassMaterial;
  const PourControls: typeof decantThree.PourControls;
  const GLTFLoader: typeof import('three/addons/loaders/GLTFLoader.js').GLTFLoader;

  const world: decant.FluidWorld;
  const view: decantThree.FluidView;
  const glass: decant.LiquidBody;
  const bottle: decant.LiquidBody;
  const burette: decant.LiquidBody;
  const tank: decant.LiquidBody;
  const bucket: decant.LiquidBody;
  const hull: decant.BuoyancyVolume;
  const shape: decant.Solid;
  const waveHeight: decant.WaveHeight;
  const waterLevel: number;

  const renderer: three.WebGLRenderer;
  const canvas: HTMLCanvasElement;
  const scene: three.Scene;
  const camera: three.Camera;
  const mesh: three.Mesh;
  const glassMesh: three.Mesh;
  const rig: three.Object3D;
  const spoon: three.Object3D;
  const lemon: three.Object3D;
  const rotation: three.Quaternion;
  const position: three.Vector3;
  const size: three.Vector3;
  const velocity: three.Vector3;
  const angularVelocity: three.Vector3;
  const force: three.Vector3;
  const torque: three.Vector3;
}
