// `npm run picture`: photographs the pour page for the README.
import { join } from 'node:path';
import { root } from '../../scripts/lib/shell.js';
import { launchChromium, openPage } from '../support/chromium.js';
import { pourPage, startExamples } from '../support/examples.js';

const { viewport, bottle, overGlass } = pourPage;
const browser = await launchChromium();
const examples = await startExamples();
try {
  const { page, play, glide, screenshot } = await openPage(browser, examples.url, {
    viewport,
    deviceScaleFactor: 2,
  });
  await page.mouse.move(bottle.x, bottle.y);
  await page.mouse.down();
  await glide(bottle, overGlass, 0.5);
  await play(4.5);
  const clip = { x: 180, y: 110, width: 680, height: 410 };
  await screenshot({ path: join(root, 'docs', 'pour.png'), clip });
} finally {
  await browser.close();
  examples.stop();
}
