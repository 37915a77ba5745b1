import { counted, listed, spanText } from '../data/words.js';
import type { NullSummary } from '../generated/bindings.js';
import type { NullModel } from './types.js';

const MOST_SETS_NAMED = 3;

const inWords = (actions: readonly string[]) =>
  listed(actions, String).replace(/, ([^,]*)$/, (all, last) => (last.endsWith(' more') ? all : ` and ${last}`));

function describeNullModel(model: Omit<NullModel, 'text'>, streamCount: number, isInSeconds: boolean): string {
  const { sequences, neverRepeated, dependants, twins, breaks, blockLength } = model;
  const whole = sequences.length > 0 ? 'each action or sequence' : 'each action';
  const moves = [
    streamCount > 1 && `${whole} keeps its own rhythm but is shifted in time against the others`,
    sequences.length > 0 &&
      (streamCount > 1 ? 'each sequence is put in a random order' : 'the actions are put in a random order'),
  ].filter(Boolean);
  if (moves.length === 0) return 'There is only one action, so there is nothing to test it against.';
  const isNeverRepeated = neverRepeated.length === sequences.flat().length;
  const rules = [
    ...sequences
      .slice(0, MOST_SETS_NAMED)
      .map((actions) => `${inWords(actions)} never overlap, so they count as a sequence`),
    sequences.length > MOST_SETS_NAMED &&
      `other actions form ${counted(sequences.length - MOST_SETS_NAMED, 'more sequence')}`,
    neverRepeated.length > 0 &&
      `${isNeverRepeated ? 'none of them follows itself' : `${inWords(neverRepeated)} cannot come twice running`}`,
    ...dependants
      .slice(0, MOST_SETS_NAMED)
      .map(({ actions, within }) => `${inWords(actions)} can happen only during ${listed(within, String)}`),
    dependants.length > MOST_SETS_NAMED &&
      `${counted(dependants.length - MOST_SETS_NAMED, 'more tier')} can happen only during others`,
    twins.length > 0 && `${inWords(twins)} share their intervals`,
  ].filter(Boolean);
  return [
    `Chance is copies of the data in which ${moves.join(', and ')}.`,
    rules.length > 0 && `These were taken for rules of the coding, and not tested: ${rules.join('; ')}.`,
    breaks > 0 && `Nothing is moved across ${counted(breaks, 'long silence')}.`,
    blockLength &&
      `As the actions grow busier and quieter together, shifts stay within blocks about ${spanText(Number(blockLength.toPrecision(3)), isInSeconds)} long.`,
  ]
    .filter(Boolean)
    .join(' ');
}

export function toNullModel(
  { streams, twins, breaks, blockLength }: NullSummary,
  names: readonly string[],
  isInSeconds: boolean,
): NullModel {
  const named = (actions: Iterable<number>) => Array.from(actions, (action) => names[action]);
  const model = {
    sequences: streams.filter(({ actions }) => actions.length > 1).map(({ actions }) => named(actions)),
    neverRepeated: streams.flatMap((stream) => named(new Set([...stream.neverMeetThemselves, ...stream.neverRecur]))),
    dependants: streams
      .filter(({ parent }) => parent >= 0)
      .map(({ actions, parent }) => ({ actions: named(actions), within: named(streams[parent].actions) })),
    twins: named(twins),
    breaks,
    ...(blockLength !== undefined && { blockLength }),
  };
  return { text: describeNullModel(model, streams.length, isInSeconds), ...model };
}
