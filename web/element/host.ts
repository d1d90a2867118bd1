import type { FluidWorld, LiquidBody, PourResult } from 'decant/lite';

/** The attributes that say what is shown. */
export const SCENE_ATTRIBUTES = [
  'bottle',
  'glass',
  'liquid',
  'color',
  'colour',
  'volume',
  'ice',
  'trigger',
] as const;

/** What the element offers to the part that is loaded later. */
export interface Host {
  readonly element: HTMLElement;
  /** It is in the element's shadow tree, and fills the element. */
  readonly canvas: HTMLCanvasElement;
  /** Has a screen reader say it. */
  announce(text: string): void;
  /** The canvas has a picture, so the poster can go. */
  onPicture(): void;
  onPourEnd(result: PourResult): void;
  onError(error: unknown): void;
}

/** What the element needs of that part. */
export interface Player {
  readonly world: FluidWorld;
  readonly source: LiquidBody | null;
  readonly target: LiquidBody | null;
  /** Sets the scene that the attributes now describe. If that fails, the last one stays. */
  update(): Promise<void>;
  pour(): Promise<PourResult>;
  reset(): void;
  dispose(): void;
}

export interface PlayerModule {
  createPlayer(host: Host): Promise<Player>;
}
