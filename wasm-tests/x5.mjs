import { launchChromium, openPage } from './support/chromium.js';
import { startExamples } from './support/examples.js';

const ex = await startExamples(),
  b = await launchChromium();
try {
  const { page, complaints, play, glide, screenshot } = await openPage(b, ex.url + 'models/', {
    viewport: { width: 800, height: 500 },
  });
  await screenshot({ path: '/tmp/m/a.png' });
  await page.mouse.move(300, 320);
  await page.mouse.down();
  await glide({ x: 300, y: 320 }, { x: 545, y: 250 }, 0.3);
  await play(3.5);
  await screenshot({ path: '/tmp/m/b.png' });
  await page.mouse.up();
  await play(3);
  await page.setInputFiles('#file', '/work/shared/models/decanter.glb');
  await page.waitForTimeout(500);
  await page.evaluate(() => document.getElementById('cavity').click());
  await play(0.2);
  await screenshot({ path: '/tmp/m/c.png' });
  await page.setInputFiles('#file', '/work/shared/models/potion_bottle.glb');
  await page.waitForTimeout(500);
  await play(0.2);
  await screenshot({ path: '/tmp/m/d.png' });
  console.log(complaints);
} finally {
  await b.close();
  await ex.stop();
}
