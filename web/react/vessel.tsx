import type { LiquidBody } from 'decant';
import type { VesselOptions } from 'decant/three';
import type { ReactNode, Ref } from 'react';
import { useFluid, VesselContext } from './context.js';
import { type BodyEventProps, EVENT_PROPS, useBodyEvents } from './events.js';
import type { NodesProp } from './members/nodes.js';
import { SETTINGS, VesselMember } from './members/vessel-member.js';
import { type GroupProps, ModelGroup } from './model-group.js';
import { split } from './props.js';
import { useMember } from './use-member.js';

/** The options of `view.addVessel`, and the props of a group. */
export interface VesselProps
  extends GroupProps,
    BodyEventProps,
    Omit<VesselOptions, 'lid' | 'ignore'> {
  /** Its body, or null until it has a model and that is ready. It follows each new model's body. */
  readonly ref?: Ref<LiquidBody>;
  /** How full it is, from 0 to 1. Give this or `volume`. Either applies only when it changes. */
  readonly fill?: number;
  /** Shuts the mouths that it covers while the vessel is `closed`. */
  readonly lid?: NodesProp;
  /** Parts that are not solid to liquid, such as a modelled drink or a label. */
  readonly ignore?: NodesProp;
  /** Whether its lid is on. By default it is, if there is one. */
  readonly closed?: boolean;
}

const SHAPE = [
  'lid',
  'ignore',
  'capacity',
  'hollow',
  'interior',
  'wallThickness',
  'dribble',
] as const;
const DRINK = ['medium', 'concentrations', 'temperature', 'fill', 'volume'] as const;

/** Makes a body of the meshes inside it. Other meshes make a new body, which keeps the drink. */
export function Vessel({ ref, ...props }: VesselProps): ReactNode {
  const [shape, withoutShape] = split(props, SHAPE);
  const [drink, withoutDrink] = split(withoutShape, DRINK);
  const [settings, withoutSettings] = split(withoutDrink, SETTINGS);
  const [listeners, groupProps] = split(withoutSettings, EVENT_PROPS);
  const member = useMember('<Vessel>', VesselMember, { shape, drink, settings }, ref);
  const isOwn = (body: unknown) => body !== null && body === member.value;
  useBodyEvents('<Vessel>', useFluid().world, listeners, isOwn);
  return (
    <VesselContext value={member}>
      <ModelGroup member={member} props={groupProps} />
    </VesselContext>
  );
}
