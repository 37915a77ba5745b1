// NIST's Rich Transcription Time Marks, of which diarization uses the SPEAKER lines: type, file, channel, start,
// duration, word, subtype, speaker, confidence and look-ahead.
import { invalidFile } from '../common/errors.js';
import type { Input } from '../common/source.js';
import { counted, listed, quote } from '../common/wording.js';
import { TableBuilder } from '../table/builder.js';
import type { Table } from '../table/table.js';

const SPEAKER_FIELD = 7;

export const isRttm = (head: string) =>
  /^[ \t]*SPEAKER[ \t]+\S+[ \t]+\S+[ \t]+-?[\d.,]+[ \t]+[\d.,]+[ \t]+<NA>/m.test(head);

export async function readRttm(input: Input): Promise<Table> {
  const builder = new TableBuilder();
  const others: string[] = [];
  await input.forEachLine((line, number) => {
    const fields = line.trim().split(/\s+/);
    const [type, file, , start, duration] = fields;
    if (type === '' || type.startsWith(';;') || type === 'SPKR-INFO') return;
    if (type !== 'SPEAKER') {
      others.push(type);
      return;
    }
    // Without the field after it, the speaker's name may be incomplete.
    if (fields.length <= SPEAKER_FIELD + 1) {
      throw invalidFile(
        `Row ${number} has ${fields.length} fields, where RTTM has 9 or 10. It may have been cut short.`,
      );
    }
    builder.add([file, start, duration, fields[SPEAKER_FIELD] === '<NA>' ? 'speech' : fields[SPEAKER_FIELD]], number);
  });
  const table = builder.finish('rttm', [
    { name: 'file', role: 'recording' },
    { name: 'start', role: 'start', unit: 's' },
    { name: 'duration', role: 'duration', unit: 's' },
    { name: 'speaker', role: 'action' },
  ]);
  if (others.length > 0) {
    table.warnings.push(
      `Left out ${counted(others.length, 'row')} of ${listed([...new Set(others)], quote)}, not SPEAKER.`,
    );
  }
  return table;
}
