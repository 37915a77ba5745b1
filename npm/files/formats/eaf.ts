// ELAN's own files. Loaded only when one is read.
import { invalidFile } from '../common/errors.js';
import { counted, listed, quote, rowList } from '../common/wording.js';
import { TableBuilder } from '../table/builder.js';
import { indicesByKey } from '../table/keys.js';
import type { Table } from '../table/table.js';
import { type XmlAttributes, xmlParser } from './xml.js';

/** The length in milliseconds of each unit that the header may name. */
const TIME_UNITS = new Map([
  ['milliseconds', 1],
  ['PAL-frames', 40],
  ['NTSC-frames', 1001 / 30],
]);

interface Annotation {
  tier: XmlAttributes;
  attributes: XmlAttributes;
  value: string;
  line: number;
  span?: [start: number, end: number];
}

interface Document {
  /** Milliseconds, for the time slots that are aligned with the media. */
  slots: Map<string | undefined, number>;
  annotations: Annotation[];
}

function parse(text: string): Document {
  const document: Document = { slots: new Map(), annotations: [] };
  let tier: XmlAttributes = {};
  let open: Annotation | undefined;
  let unit = 1;
  const parser = xmlParser({
    open(name, attributes, line) {
      if (name === 'HEADER' && attributes.TIME_UNITS) {
        unit = TIME_UNITS.get(attributes.TIME_UNITS) ?? 0;
        if (unit === 0) throw invalidFile(`Its TIME_UNITS, ${quote(attributes.TIME_UNITS)}, are none of ELAN's.`);
      } else if (name === 'TIME_SLOT' && attributes.TIME_VALUE) {
        document.slots.set(attributes.TIME_SLOT_ID, Math.round(Number(attributes.TIME_VALUE) * unit));
      } else if (name === 'TIER') {
        tier = attributes;
      } else if (name === 'ALIGNABLE_ANNOTATION' || name === 'REF_ANNOTATION') {
        document.annotations.push({ tier, attributes, value: '', line });
      }
      open = name === 'ANNOTATION_VALUE' ? document.annotations.at(-1) : undefined;
    },
    text(piece) {
      if (open) open.value += piece;
    },
    close() {
      open = undefined;
    },
  });
  parser.write(text.trimStart()).close();
  return document;
}

/** Where ELAN puts boundary `index` of `count` equal parts. */
const boundary = (start: number, end: number, index: number, count: number) =>
  Math.floor(start + ((end - start) * index) / count);

/** Spreads unaligned slots evenly between the aligned ones around them in a tier. Parents must come first. */
function alignTier(annotations: Annotation[], slots: Document['slots']): void {
  const next = new Map(annotations.map(({ attributes }) => [attributes.TIME_SLOT_REF1, attributes.TIME_SLOT_REF2]));
  for (const [first, second] of next) {
    const start = slots.get(first);
    if (start === undefined) continue;
    const loose = new Set<string>();
    let slot = second;
    for (; slot !== undefined && !slots.has(slot) && !loose.has(slot); slot = next.get(slot)) loose.add(slot);
    const end = slots.get(slot);
    if (end === undefined) continue;
    for (const [index, id] of [...loose].entries()) slots.set(id, boundary(start, end, index + 1, loose.size + 1));
  }
}

function groupsOf(annotations: Annotation[], keyOf: (annotation: Annotation) => unknown): Map<unknown, Annotation[]> {
  const groups = indicesByKey(annotations.length, (index) => keyOf(annotations[index]));
  return new Map(Array.from(groups, ([key, indices]) => [key, indices.map((index) => annotations[index])]));
}

/** The parts of a symbolic subdivision each name the one before. */
function inOrder(parts: Annotation[]): Annotation[] {
  const after = new Map(parts.map((part) => [part.attributes.PREVIOUS_ANNOTATION, part]));
  const ordered = new Set<Annotation>();
  for (let part = after.get(undefined); part && !ordered.has(part); part = after.get(part.attributes.ANNOTATION_ID)) {
    ordered.add(part);
  }
  return ordered.size === parts.length ? [...ordered] : parts;
}

function findSpans({ slots, annotations }: Document): void {
  const aligned = annotations.filter(({ attributes }) => attributes.TIME_SLOT_REF1 !== undefined);
  const tiers = [...groupsOf(aligned, ({ tier }) => tier).values()];
  // A tier may stand above its parent in the file, and then has to wait for it.
  for (let known = -1; known < slots.size; ) {
    known = slots.size;
    for (const tier of tiers) alignTier(tier, slots);
  }
  for (const annotation of aligned) {
    const [start, end] = [
      slots.get(annotation.attributes.TIME_SLOT_REF1),
      slots.get(annotation.attributes.TIME_SLOT_REF2),
    ];
    if (start !== undefined && end !== undefined) annotation.span = [start, end];
  }

  const children = groupsOf(
    annotations.filter(({ span }) => !span),
    ({ attributes }) => attributes.ANNOTATION_REF,
  );
  children.delete(undefined);
  const queue = [...aligned];
  for (const { attributes, span } of queue) {
    const id = attributes.ANNOTATION_ID;
    if (!span) continue;
    for (const parts of groupsOf(children.get(id) ?? [], ({ tier }) => tier).values()) {
      inOrder(parts).forEach((part, index) => {
        part.span = [boundary(...span, index, parts.length), boundary(...span, index + 1, parts.length)];
        queue.push(part);
      });
    }
    children.delete(id);
  }
}

export function readEaf(text: string): Table {
  const document = parse(text);
  findSpans(document);
  const builder = new TableBuilder();
  for (const { tier, value, line, span } of document.annotations) {
    if (span) builder.add([tier.TIER_ID, tier.PARTICIPANT, ...span.map(String), value], line);
  }
  const table = builder.finish('eaf', [
    { name: 'tier', role: 'subject' },
    { name: 'participant', role: 'attribute' },
    { name: 'start', role: 'start', unit: 'ms' },
    { name: 'end', role: 'end', unit: 'ms' },
    { name: 'annotation', role: 'action' },
  ]);
  const unaligned = document.annotations.filter(({ span }) => !span);
  if (unaligned.length > 0) {
    const names = listed(unaligned, ({ tier, value }) => `${quote(value)} of tier ${quote(tier.TIER_ID ?? '')}`, 3);
    const rows = rowList(unaligned.map(({ line }) => line));
    table.warnings.push(
      `Left out ${counted(unaligned.length, 'annotation')} not aligned with any time: ${names} (${rows}).`,
    );
  }
  return table;
}
