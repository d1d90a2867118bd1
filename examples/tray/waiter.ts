import { type Camera, Plane, Raycaster, Vector2, Vector3 } from 'three';

/** How far the tray may go from the middle of the table, m. */
const REACH = 0.08;
const PUSH = 0.012;
const SHAKE = 0.0012;
/** Of the spring that stands for an arm, rad/s. */
const STIFFNESS = 16;
const KEYS: Record<string, Vector3> = {
  ArrowLeft: new Vector3(-1, 0, 0),
  ArrowRight: new Vector3(1, 0, 0),
  ArrowUp: new Vector3(0, 0, -1),
  ArrowDown: new Vector3(0, 0, 1),
};

/** Slides the tray after the pointer or the arrow keys, and shakes it. */
export function createWaiter(canvas: HTMLCanvasElement, camera: Camera) {
  const [goal, place, velocity] = [new Vector3(), new Vector3(), new Vector3()];
  const caster = new Raycaster();
  const level = new Plane(new Vector3(0, 1, 0), -0.05);
  let grip: Vector3 | undefined;
  let phase = 0;
  let amplitude = 0;

  function pointedAt({ offsetX, offsetY }: PointerEvent): Vector3 {
    const [x, y] = [offsetX / canvas.clientWidth, offsetY / canvas.clientHeight];
    caster.setFromCamera(new Vector2(2 * x - 1, 1 - 2 * y), camera);
    return caster.ray.intersectPlane(level, new Vector3()) ?? caster.ray.at(2, new Vector3());
  }

  canvas.addEventListener('pointerdown', (event) => {
    canvas.setPointerCapture(event.pointerId);
    grip = pointedAt(event).sub(goal);
  });
  canvas.addEventListener('pointermove', (event) => {
    if (grip) goal.subVectors(pointedAt(event), grip).setY(0).clampLength(0, REACH);
  });
  canvas.addEventListener('lostpointercapture', () => {
    grip = undefined;
  });
  canvas.addEventListener('keydown', ({ key }) => {
    const way = KEYS[key];
    if (way) goal.addScaledVector(way, PUSH).clampLength(0, REACH);
  });

  /** Where the tray is after `dt` more seconds of shaking at `hertz`. */
  return (dt: number, hertz: number): Vector3 => {
    // A critically damped spring, stepped exactly.
    const decay = Math.exp(-STIFFNESS * dt);
    const lag = place.clone().sub(goal);
    const drift = velocity.clone().addScaledVector(lag, STIFFNESS);
    place.copy(goal).addScaledVector(lag.addScaledVector(drift, dt), decay);
    velocity.addScaledVector(drift, -STIFFNESS * dt).multiplyScalar(decay);

    phase += 2 * Math.PI * hertz * dt;
    amplitude += ((hertz > 0 ? SHAKE : 0) - amplitude) * (1 - Math.exp(-4 * dt));
    const shaken = place.clone().setX(place.x + amplitude * Math.sin(phase));
    // Rounded to a micron, so that the tray comes to rest and its drinks can sleep.
    return shaken.multiplyScalar(1e6).round().divideScalar(1e6);
  };
}
