// In the worker: tells whether the user has given the same files, or the same data, again.
import type { Interval } from 'tempolearn';

/** FNV-1a in two lanes with different multipliers. Labels and groups play no part, as no edit rests on them. */
export function fingerprintOf(intervals: readonly Interval[]): string {
  let [low, high] = [0x811c9dc5, 0x811c9dc5];
  for (const { recording, action, start, end } of intervals) {
    const row = `${recording}\t${action}\t${start}\t${end}\n`;
    for (let at = 0; at < row.length; at++) {
      low = Math.imul(low ^ row.charCodeAt(at), 0x01000193);
      high = Math.imul(high ^ row.charCodeAt(at), 0x5bd1e995);
    }
  }
  return `${low >>> 0}-${high >>> 0}`;
}

async function isSameFile(one: File, other: File): Promise<boolean> {
  if (one.name !== other.name || one.size !== other.size) return false;
  const [bytes, others] = await Promise.all([one, other].map(async (file) => new Uint8Array(await file.arrayBuffer())));
  return bytes.every((byte, at) => byte === others[at]);
}

/** The index of the first list in `known` that has the same names and bytes as `files`, or -1. */
export async function findFiles({ files, known }: { files: File[]; known: File[][] }): Promise<number> {
  for (const [index, others] of known.entries()) {
    if (others.length !== files.length) continue;
    // A stored file that can no longer be read must not stand in the way of a sound one.
    const matches = files.map((file, at) => isSameFile(file, others[at]).catch(() => false));
    if ((await Promise.all(matches)).every(Boolean)) return index;
  }
  return -1;
}
