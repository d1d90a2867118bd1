import { Canvas } from '@react-three/fiber';
import { FluidError, type LiquidBody, media, ml } from 'decant';
import { Fluid, Ice, PourControls, Vessel } from 'decant/react';
import type { GlasswareName } from 'decant/three';
import { StrictMode, useEffect, useState } from 'react';
import { createRoot } from 'react-dom/client';
import { Menu, Slider } from './inputs.js';
import { barCanvas, CostMeter, Framing, Glassware } from './scenery.js';

const GLASSES = ['tumbler', 'highball', 'pint', 'wine-glass', 'martini', 'coupe'] as const;
/** Each drink, and what it is poured from. */
const SOURCES = {
  whisky: 'whisky-bottle',
  wine: 'wine-bottle',
  beer: 'jug',
  cola: 'jug',
  juice: 'jug',
} as const satisfies Partial<Record<keyof typeof media, GlasswareName>>;
type Drink = keyof typeof SOURCES;

const MEASURE = ml(50);
const SOURCE_FILL = 0.6;

function Bar() {
  const [drink, setDrink] = useState<Drink>('whisky');
  const [shape, setShape] = useState<GlasswareName>('tumbler');
  const [cubes, setCubes] = useState(3);
  // The prop is what the slider last asked for. The level also rises as the glass is poured into.
  const [fill, setFill] = useState(0.1);
  const [level, setLevel] = useState(fill);
  const [source, setSource] = useState<LiquidBody | null>(null);
  const [glass, setGlass] = useState<LiquidBody | null>(null);
  const [capacity, setCapacity] = useState(0);
  const [note, setNote] = useState('');
  const readLevel = () => glass && setLevel(glass.fill);

  function pour() {
    if (!source || !glass || source.pour) return;
    if (source.volume < 2 * MEASURE) source.fill = SOURCE_FILL;
    try {
      source.pourInto(glass, { volume: MEASURE });
      setNote('');
    } catch (error) {
      if (!(error instanceof FluidError && error.code === 'impossible-pour')) throw error;
      setNote('That would spill. Lower the level, or set both vessels down apart.');
    }
  }

  useEffect(() => setCapacity(glass?.capacity ?? 0), [glass]);
  // So that there is something to watch from the start.
  const isReady = capacity > 0;
  useEffect(() => void (isReady && pour()), [isReady]);

  return (
    <>
      <Canvas frameloop="demand" {...barCanvas}>
        <Framing />
        <Fluid quality="traced" floor>
          <Vessel ref={setSource} medium={media[drink]} fill={SOURCE_FILL} position-x={-0.1}>
            <Glassware name={SOURCES[drink]} />
          </Vessel>
          <Vessel
            ref={setGlass}
            medium={media[drink]}
            fill={fill}
            position={[0.09, 0, 0.03]}
            onReceive={readLevel}
            onPourEnd={readLevel}
          >
            <Glassware name={shape} />
            <Ice count={cubes} />
          </Vessel>
          <PourControls />
          <CostMeter />
        </Fluid>
      </Canvas>
      <footer>
        <fieldset aria-label="Order">
          <Menu label="Glass" choices={GLASSES} value={shape} onChange={setShape} />
          <Menu
            label="Drink"
            choices={Object.keys(SOURCES) as Drink[]}
            value={drink}
            onChange={setDrink}
          />
          <Slider
            label="Fill"
            max={0.8}
            step={0.01}
            value={level}
            onChange={(share) => {
              setFill(share);
              setLevel(share);
            }}
          />
          <Slider label="Ice" max={4} step={1} value={cubes} onChange={setCubes} />
          <button type="button" onClick={pour}>
            Pour 50 ml
          </button>
        </fieldset>
        <p role="status">{note}</p>
        <p>
          Glass <output aria-live="off">{((level * capacity) / ml(1)).toFixed(0)}</output> ml
        </p>
      </footer>
    </>
  );
}

createRoot(document.getElementById('root') as HTMLElement).render(
  <StrictMode>
    <Bar />
  </StrictMode>,
);
