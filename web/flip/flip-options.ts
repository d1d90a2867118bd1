import type { Bounds } from '../base/bounds.js';
import { checkChoice, checkNumber, checkOptions } from '../base/checks.js';
import type { Vec3 } from '../base/vectors.js';
import type { NewFlipRecord } from '../core/boundary.js';
import { checkGrid, GRID_OPTIONS, GRID_STEP, SIDES } from '../grids/grid-options.js';
import { checkLiquid, SUPPLY_OPTIONS } from '../media/liquid-checks.js';
import type { PortionOptions } from '../media/media.js';

export interface FlipLiquidOptions extends Omit<PortionOptions, 'volume'> {
  /** `[nx, ny, nz]`: up to 4,096 each, and 2,097,152 in all. A full cell holds eight particles. */
  readonly cells: readonly number[];
  /** m. By default the grid's longest side is 1 m. */
  readonly cellSize?: number;
  /** Its least corner. Default (0, 0, 0). */
  readonly origin?: Vec3;
  /** Its own fixed step, s, which it divides when the liquid is fast. Default 1/120. */
  readonly step?: number;
  /** From 0, pure FLIP, which is lively and noisy, to 1, pure PIC, which is calm. Default 0.05. */
  readonly picRatio?: number;
  /** A faster particle is slowed to this, m/s. Default 128 cells a step. */
  readonly speedLimit?: number;
  /** Any that is left out is solid. What leaves by an open one becomes drops. */
  readonly walls?: { readonly [Side in (typeof SIDES)[number]]?: 'solid' | 'open' };
}

const LIMITS = { dimensions: [3], mostCells: 2 ** 21, leastCellSize: 2e-4 };
const SPEED_LIMIT: Bounds = { min: 1e-6, max: 1e4, unit: 'm/s' };
const OPTIONS = [...GRID_OPTIONS, ...SUPPLY_OPTIONS, 'picRatio', 'speedLimit'];

/** @internal */
export function checkPicRatio(ratio: unknown): number {
  return checkNumber('picRatio', ratio, { min: 0, max: 1, unit: '' });
}

/** @internal */
export function checkFlipLiquidOptions(options: unknown) {
  const fields = checkOptions('options', options, OPTIONS);
  const { frame, walls } = checkGrid(fields, LIMITS);
  const step = checkNumber('step', fields.step ?? 1 / 120, GRID_STEP);
  const { picRatio = 0.05, speedLimit = Math.min((128 * frame.cellSize) / step, 1e4) } = fields;
  const flip: NewFlipRecord = {
    grid: frame,
    openSides: SIDES.map(
      (side) => checkChoice(`walls.${side}`, walls[side] ?? 'solid', ['solid', 'open']) === 'open',
    ),
    settings: {
      step,
      picRatio: checkPicRatio(picRatio),
      speedLimit: checkNumber('speedLimit', speedLimit, SPEED_LIMIT),
    },
  };
  return { flip, liquid: checkLiquid('', { ...fields, volume: 1 }) };
}
