import type { LiquidBody, MeasuredPortion, PortionOptions } from 'decant';
import { rejectProp } from '../errors.js';
import { isEqual } from '../props.js';

export interface DrinkProps extends Partial<PortionOptions> {
  readonly fill?: number;
}

/** A drink between one body and the next. */
export interface SavedDrink {
  readonly layers: readonly MeasuredPortion[];
  readonly fill: number;
  readonly foamHeight: number;
}

/** Puts `volume` m³ in a body, of the same make-up as `layers`. */
function setLayers(body: LiquidBody, layers: readonly MeasuredPortion[], volume: number): void {
  const share = volume / totalOf(layers);
  body.setContents(layers.map((layer) => ({ ...layer, volume: share * layer.volume })));
}

function totalOf(layers: readonly MeasuredPortion[]): number {
  return layers.reduce((sum, { volume }) => sum + volume, 0);
}

/** Applies the props that differ from `last`. What was poured since is otherwise kept. */
export function changeDrink(body: LiquidBody, last: DrinkProps, props: DrinkProps): void {
  const { medium, concentrations, temperature, fill, volume } = props;
  if (fill !== undefined && volume !== undefined) {
    rejectProp('fill', fill, 'pass either fill or volume, not both');
  }
  const isNew = (name: keyof DrinkProps) => !isEqual(props[name], last[name]);
  const serve = (amount: number) =>
    body.setContents({ medium, concentrations, temperature, volume: amount });
  const wasEmpty = body.volume === 0;

  if (isNew('medium') || isNew('concentrations')) serve(body.volume);
  else if (isNew('temperature') && temperature !== undefined) body.temperature = temperature;

  if (isNew('fill') && fill !== undefined) {
    body.fill = fill;
    // An empty body would get what it last held, which may have been poured into it.
    if (wasEmpty && (medium ?? concentrations ?? temperature) !== undefined) serve(body.volume);
  }
  if (isNew('volume') && volume !== undefined) {
    if (wasEmpty || !Number.isFinite(volume) || volume <= 0) serve(volume);
    else setLayers(body, body.layers, volume);
  }
}

export function saveDrink({ layers, fill, foamHeight }: LiquidBody): SavedDrink {
  return { layers, fill, foamHeight };
}

/** A vessel that is given a `fill` stays as full as it was. Any other keeps its volume. */
export function restoreDrink(body: LiquidBody, drink: SavedDrink, props: DrinkProps): void {
  if (drink.fill === 0) return;
  const wanted = props.fill === undefined ? totalOf(drink.layers) : drink.fill * body.capacity;
  setLayers(body, drink.layers, Math.min(wanted, body.capacity));
  if (drink.foamHeight > 0) body.foamHeight = drink.foamHeight;
}
