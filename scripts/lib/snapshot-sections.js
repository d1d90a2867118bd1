/** Each section of a snapshot, as docs/snapshots.md lays them out.
 * @param {Uint8Array} snapshot */
export function sectionsOf(snapshot) {
  const bytes = Buffer.from(snapshot);
  const sections = [];
  for (let at = 20; at < bytes.length; ) {
    const end = at + 8 + bytes.readUInt32LE(at + 4);
    sections.push({ tag: bytes.toString('ascii', at, at + 4), bytes: bytes.subarray(at + 8, end) });
    at = end;
  }
  return sections;
}
