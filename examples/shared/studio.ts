import {
  BackSide,
  Color,
  DirectionalLight,
  Fog,
  Mesh,
  MeshBasicMaterial,
  MeshStandardMaterial,
  NeutralToneMapping,
  PerspectiveCamera,
  PlaneGeometry,
  PMREMGenerator,
  Scene,
  SphereGeometry,
  Vector3,
  WebGLRenderer,
} from 'three';

const BACKDROP = 0xe9e2d8;

/** Soft boxes and dark flags, as a photographer sets them: glass is seen by what it reflects. */
function lightTent(): Scene {
  const tent = new Scene();
  const glowing = (brightness: number) =>
    new MeshBasicMaterial({ color: new Color(1, 0.97, 0.93).multiplyScalar(brightness) });
  const walls = new Mesh(new SphereGeometry(10), glowing(0.5));
  walls.material.side = BackSide;
  tent.add(walls);

  const panels: [brightness: number, width: number, height: number, at: Vector3][] = [
    [14, 1.6, 6, new Vector3(-4.5, 2, 3.5)],
    [7, 0.7, 6, new Vector3(5, 1.5, 2)],
    [4, 4, 3, new Vector3(0, 6, -1)],
    [5, 2.5, 1.6, new Vector3(2, 3.2, -6)],
    [0.02, 4, 9, new Vector3(-4.5, 0, -4)],
    [0.02, 4, 9, new Vector3(5, 0, -3.5)],
  ];
  for (const [brightness, width, height, at] of panels) {
    const panel = new Mesh(new PlaneGeometry(width, height), glowing(brightness));
    panel.position.copy(at);
    panel.lookAt(0, 0, 0);
    tent.add(panel);
  }
  return tent;
}

/** A lit table top at y = 0, and a camera that keeps `width` metres of it in view. */
export function createStudio(canvas: HTMLCanvasElement, focus: Vector3, width: number) {
  const renderer = new WebGLRenderer({ canvas, antialias: true });
  renderer.toneMapping = NeutralToneMapping;

  const scene = new Scene();
  scene.background = new Color(BACKDROP);
  scene.fog = new Fog(BACKDROP, 1.3, 2.6);
  scene.environment = new PMREMGenerator(renderer).fromScene(lightTent(), 0.01).texture;
  const key = new DirectionalLight(0xffffff, 0.5);
  key.position.set(-1, 2, 1.2);
  const table = new Mesh(
    new PlaneGeometry(20, 20).rotateX(-Math.PI / 2),
    new MeshStandardMaterial({ color: 0xc9bba8, roughness: 1 }),
  );
  scene.add(key, table);

  const camera = new PerspectiveCamera(26, 1, 0.1, 20);
  camera.position.set(0, 0.3, 1.05).add(focus);
  camera.lookAt(focus);
  const fit = () => {
    renderer.setPixelRatio(Math.min(devicePixelRatio, 2));
    renderer.setSize(canvas.clientWidth, canvas.clientHeight, false);
    camera.aspect = canvas.clientWidth / canvas.clientHeight;
    const heightInView = Math.max(0.5, width / camera.aspect);
    camera.fov = (360 / Math.PI) * Math.atan(heightInView / 2 / camera.position.distanceTo(focus));
    camera.updateProjectionMatrix();
  };
  addEventListener('resize', fit);
  fit();
  return { renderer, scene, camera };
}
