// Joins still WebP files into an animated one, as the WebP container's specification lays out.

function bytesOf(value, length) {
  const bytes = Buffer.alloc(length);
  bytes.writeUIntLE(value, 0, length);
  return bytes;
}

function chunk(tag, ...parts) {
  const body = Buffer.concat(parts);
  return Buffer.concat([
    Buffer.from(tag),
    bytesOf(body.length, 4),
    body,
    Buffer.alloc(body.length % 2),
  ]);
}

/** The chunk that holds a lossy picture, from among those that follow a file's header. */
function pictureIn(still) {
  let at = 12;
  const sizeHere = () => 8 + still.readUInt32LE(at + 4) + (still.readUInt32LE(at + 4) % 2);
  while (still.toString('latin1', at, at + 4) !== 'VP8 ') at += sizeHere();
  return still.subarray(at, at + sizeHere());
}

/** `frames` are `{ still, milliseconds }`. The animation loops for ever. */
export function animatedWebp(frames, width, height) {
  const size = [bytesOf(width - 1, 3), bytesOf(height - 1, 3)];
  const isAnimated = bytesOf(2, 4);
  return chunk(
    'RIFF',
    Buffer.from('WEBP'),
    chunk('VP8X', isAnimated, ...size),
    chunk('ANIM', Buffer.alloc(6)),
    ...frames.map(({ still, milliseconds }) =>
      chunk(
        'ANMF',
        Buffer.alloc(6),
        ...size,
        bytesOf(milliseconds, 3),
        Buffer.alloc(1),
        pictureIn(still),
      ),
    ),
  );
}
