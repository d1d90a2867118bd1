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

const BACKDROP = 0xd9d3ca;

/** Soft boxes and dark flags, as a photographer sets them: glass is seen by what it reflects. */
function lightTent(): Scene {
  const tent = new Scene();
  const glowing = (brightness: number) =>
    new MeshBasicMaterial({ color: new Color(1, 0.98, 0.95).multiplyScalar(brightness) });
  const walls = new Mesh(new SphereGeometry(12), glowing(0.22));
  walls.material.side = BackSide;
  tent.add(walls);

  const panels: [brightness: number, width: number, height: number, at: Vector3][] = [
    [16, 1.5, 7, new Vector3(-4.5, 1.5, 3.5)],
    [8, 0.6, 7, new Vector3(5, 1, 2)],
    [3.2, 7, 5, new Vector3(0, 6, 0)],
    [5, 6, 1, new Vector3(0, 3.9, -5.5)],
    [0.7, 14, 14, new Vector3(0, -6, 0.5)],
    [0.03, 5, 7, new Vector3(-4.5, 0, -5)],
    [0.03, 5, 7, new Vector3(4.5, 0, -5)],
  ];
  for (const [brightness, width, height, at] of panels) {
    const panel = new Mesh(new PlaneGeometry(width, height), glowing(brightness));
    panel.position.copy(at);
    panel.lookAt(0, 0, 0);
    tent.add(panel);
  }
  return tent;
}

/** Adds a backdrop, lights and a table top at y = 0. */
export function dressStudio(renderer: WebGLRenderer, scene: Scene): void {
  scene.background = new Color(BACKDROP);
  scene.fog = new Fog(BACKDROP, 1.15, 2.3);
  const light = () => {
    scene.environment = new PMREMGenerator(renderer).fromScene(lightTent(), 0.01).texture;
  };
  light();
  // It lives on the GPU alone, and so is lost with the context.
  renderer.domElement.addEventListener('webglcontextrestored', light);
  const key = new DirectionalLight(0xffffff, 0.5);
  key.position.set(-1, 2, 1.2);
  const table = new Mesh(
    new PlaneGeometry(20, 20).rotateX(-Math.PI / 2),
    new MeshStandardMaterial({ color: 0xb0a492, roughness: 1 }),
  );
  scene.add(key, table);
}

/** A lit table top at y = 0, and a camera that keeps `width` by `height` metres in view. */
export function createStudio(
  canvas: HTMLCanvasElement,
  focus: Vector3,
  width: number,
  height = 0.4,
) {
  const renderer = new WebGLRenderer({ canvas, antialias: true });
  renderer.toneMapping = NeutralToneMapping;

  const scene = new Scene();
  dressStudio(renderer, scene);

  const camera = new PerspectiveCamera(26, 1, 0.1, 20);
  camera.position.set(0, 0.3, 1.05).add(focus);
  camera.lookAt(focus);
  const fit = () => {
    renderer.setPixelRatio(Math.min(devicePixelRatio, 2));
    renderer.setSize(canvas.clientWidth, canvas.clientHeight, false);
    camera.aspect = canvas.clientWidth / canvas.clientHeight;
    const heightInView = Math.max(height, width / camera.aspect);
    camera.fov = (360 / Math.PI) * Math.atan(heightInView / 2 / camera.position.distanceTo(focus));
    camera.updateProjectionMatrix();
  };
  addEventListener('resize', fit);
  fit();
  return { renderer, scene, camera };
}
