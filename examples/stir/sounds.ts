import type { FluidWorld } from 'decant';

/** Plays a ring for each clink and a plop for each splash, while `toggle` is ticked. */
export function addSounds(world: FluidWorld, toggle: HTMLInputElement): void {
  let audio: AudioContext | undefined;
  toggle.addEventListener('change', () => {
    audio ??= new AudioContext();
  });

  /** A tone that glides from one pitch to another, in Hz, as it dies away. */
  function play(from: number, to: number, seconds: number, speed: number): void {
    if (!audio || !toggle.checked) return;
    const end = audio.currentTime + seconds;
    const tone = new OscillatorNode(audio, { frequency: from });
    const volume = new GainNode(audio, { gain: 0.25 * Math.min(speed, 1) });
    tone.frequency.exponentialRampToValueAtTime(to, end);
    volume.gain.exponentialRampToValueAtTime(1e-4, end);
    tone.connect(volume).connect(audio.destination);
    tone.start();
    tone.stop(end);
  }

  world.addEventListener('clink', ({ body, other, speed }) => {
    const rings = other !== null && other === body;
    play(rings ? 2600 : 4200, rings ? 2590 : 3900, rings ? 0.3 : 0.04, speed);
  });
  world.addEventListener('splash', ({ solid, speed }) => {
    play(solid ? 380 : 900, solid ? 900 : 1600, 0.09, speed);
  });
}
