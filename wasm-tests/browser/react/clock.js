/** React Three Fiber reads the wall clock, so this makes that keep the time of the frames played. */
export function keepFrameTime(page) {
  return page.evaluate(() => {
    const { playFrames } = window;
    let now = performance.now();
    performance.now = () => now;
    window.playFrames = (count, drawLast) => {
      for (let frame = 1; frame <= count; frame++) {
        now += 1000 / 60;
        playFrames(1, drawLast && frame === count);
      }
    };
  });
}
