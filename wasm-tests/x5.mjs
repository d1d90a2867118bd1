import { shoot } from './xlib.mjs';

await shoot(async (open) => {
  const { page, complaints, play, glide, snap } = await open('models/');
  await snap();
  await page.mouse.move(300, 320);
  await page.mouse.down();
  await glide({ x: 300, y: 320 }, { x: 545, y: 250 }, 0.3);
  await play(3.5);
  await snap();
  await page.mouse.up();
  await play(3);
  await page.setInputFiles('#file', '/work/shared/models/decanter.glb');
  await page.waitForTimeout(1500);
  await page.evaluate(() => document.getElementById('cavity').click());
  await play(0.2);
  await snap();
  await page.setInputFiles('#file', '/work/shared/models/potion_bottle.glb');
  await page.waitForTimeout(1500);
  await play(0.2);
  await snap();
  console.log(complaints);
});
