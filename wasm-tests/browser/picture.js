// `npm run picture [-- names]`: photographs the hero pour for the README, and each example for the
// gallery, where it also notes what a frame costs.
import { readFileSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { setTimeout } from 'node:timers/promises';
import { buildPackage } from '../../scripts/lib/package.js';
import { root } from '../../scripts/lib/shell.js';
import { launchChromium, openPage } from '../support/chromium.js';
import { articleNames, exampleNames, pourPage, startExamples } from '../support/examples.js';
import { animatedWebp } from '../support/webp.js';

const CANVAS_ALONE = `header, footer, nav, aside, .hero + main { visibility: hidden }
  body > canvas, .scene, .hero .scene { position: fixed; inset: 0; width: 100%; height: 100% }`;
/** Seconds after its first reading at which a page looks best, where that is not the usual. */
const MOMENTS = {
  pour: 3.6,
  shaker: 5,
  react: 2,
  drinks: 3.5,
  pint: 7.5,
  sunrise: 13,
  whisky: 30,
  honey: 2,
  splash: 0.4,
  chemistry: 1.3,
  steam: 3.5,
  smoke: 4,
  tower: 18,
  breakers: 1,
};
const FILM = { width: 600, height: 500, rate: 20, seconds: 5.5 };

async function open(path, options) {
  const opened = await openPage(browser, examples.url + path, options);
  await opened.page.addStyleTag({ content: CANVAS_ALONE });
  await opened.page.evaluate(() => dispatchEvent(new Event('resize')));
  return opened;
}

/** It stops both clocks first, and gives a traced view the frames that its best picture takes. */
async function photograph(page, options) {
  await page.evaluate(() => {
    performance.now = () => 0;
    for (let frame = 0; frame < 12; frame++) window.playFrames(1, true, 0);
  });
  await page.screenshot({ ...options, timeout: 0 });
}

async function photographHero() {
  const viewport = { width: 1080, height: 900 };
  const { page, play } = await open('', { viewport, deviceScaleFactor: 1.5 });
  await play(2.7);
  const clip = { x: 0, y: 225, width: 1080, height: 675 };
  await photograph(page, { path: join(root, 'docs', 'pictures', 'pour.jpg'), quality: 88, clip });
  await page.close();
}

async function filmHero() {
  const { width, height, rate, seconds } = FILM;
  const { page } = await open('', { viewport: { width, height } });
  // With its clock stopped, the view finds frames quick, and soon draws them at its best.
  // Only frames in which something moves count, so these take a sliver of time each.
  await page.evaluate(() => {
    performance.now = () => 0;
    for (let frame = 0; frame < 50; frame++) window.playFrames(1, true, 1);
  });
  const frames = [];
  for (let frame = 0; frame < rate * seconds; frame++) {
    const url = await page.evaluate((count) => {
      window.playFrames(count, true);
      return document.querySelector('canvas').toDataURL('image/webp', 0.8);
    }, 60 / rate);
    frames.push({
      still: Buffer.from(url.split(',')[1], 'base64'),
      milliseconds: Math.round(1000 / rate),
    });
  }
  writeFileSync(join(root, 'docs', 'pictures', 'pour.webp'), animatedWebp(frames, width, height));
  await page.close();
}

/** Returns what its meter read, if it has one. */
async function photographArticle(name) {
  const { page, play } = await openPage(browser, `${examples.url}${name}/`, {
    viewport: pourPage.viewport,
    deviceScaleFactor: 0.64,
  });
  if (name === 'scroll') {
    for (let frame = 1; frame <= 60; frame++) {
      await page.evaluate(
        (share) => {
          scrollTo(0, share * (document.documentElement.scrollHeight - innerHeight));
          dispatchEvent(new Event('scroll'));
        },
        (0.47 * frame) / 60,
      );
      await play(0);
    }
  } else {
    await play(2.5);
  }
  const cost = await page.locator('#cost').textContent();
  // A page that has come to rest was never rendered here, and this has it start again.
  await page.evaluate(() => dispatchEvent(new Event('scroll')));
  await photographCard(page, name);
  return cost || undefined;
}

async function photographCard(page, name) {
  const path = join(root, 'examples', 'gallery', 'thumbnails', `${name}.jpg`);
  await photograph(page, { path, quality: 85 });
  await page.close();
}

/** Returns what its meter read. */
async function photographExample(name) {
  const { viewport, bottle, overGlass } = pourPage;
  const { page, play, glide } = await open(`${name}/`, {
    viewport,
    deviceScaleFactor: 0.64,
  });
  if (name === 'pour' || name === 'models') {
    await page.mouse.move(bottle.x + 10, bottle.y + 20);
    await page.mouse.down();
    await glide(bottle, overGlass, 0.5);
  }
  const readCost = () => page.locator('#cost').textContent();
  while (!(await readCost())) await play(0.1);
  const moment = MOMENTS[name] ?? 2.5;
  if (name === 'react') {
    // React Three Fiber reads the wall clock, and not the time of the frame.
    for (const end = Date.now() + 1000 * moment; Date.now() < end; await setTimeout(16))
      await play(0);
  } else {
    await play(moment);
  }
  if (name === 'shaker') {
    await page.locator('#shake').dispatchEvent('click');
    await play(2.05);
  }
  if (name === 'ice') {
    // Left alone it is asleep by now, and costs next to nothing.
    await page.locator('#cube').dispatchEvent('click');
    await play(1);
  }
  const cost = await readCost();
  await photographCard(page, name);
  return cost;
}

buildPackage();
const asked = process.argv.slice(2);
const isAsked = (name) => asked.length === 0 || asked.includes(name);
const costsFile = join(root, 'examples', 'gallery', 'costs.json');
const costs = JSON.parse(readFileSync(costsFile, 'utf8'));
const browser = await launchChromium();
const examples = await startExamples();
try {
  for (const name of exampleNames.filter(isAsked)) {
    costs[name] = await (articleNames.includes(name) ? photographArticle : photographExample)(name);
  }
  writeFileSync(costsFile, `${JSON.stringify(costs, null, 2)}\n`);
  if (isAsked('hero')) await photographHero();
  if (isAsked('film')) await filmHero();
} finally {
  await browser.close();
  await examples.stop();
}
