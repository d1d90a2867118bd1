import './failure.js';

const FRAMES_IN_READING = 30;

/** Shows in `output` the median time of the work that is passed to the result, once a frame. */
export function createMeter(output: HTMLElement): (work: () => void) => void {
  const times: number[] = [];
  return (work) => {
    const start = performance.now();
    work();
    if (times.push(performance.now() - start) < FRAMES_IN_READING) return;
    const median = times.splice(0).sort((a, b) => a - b)[FRAMES_IN_READING / 2] ?? 0;
    output.textContent = `${median.toFixed(median < 10 ? 2 : 0)} ms a frame`;
  };
}

export function link(text: string, href: string): HTMLAnchorElement {
  return Object.assign(document.createElement('a'), { textContent: text, href });
}

/** Adds links to the gallery and to this page's source, and a meter of its frames. */
export function addNavigation(): (work: () => void) => void {
  const page = new URL('.', location.href).pathname.split('/').at(-2);
  const cost = Object.assign(document.createElement('span'), { id: 'cost' });
  const navigation = document.createElement('nav');
  navigation.append(cost, link('Source', `../source/?page=${page}`), link('All examples', '../'));
  document.body.append(navigation);
  return createMeter(cost);
}
