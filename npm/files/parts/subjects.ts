// Where who did it goes: into the action, or into the group.
import { qualified } from '../../data/names.js';
import type { Interval } from '../../data/types.js';
import { listed, option, quote } from '../common/wording.js';
import { indicesByKey } from '../table/keys.js';
import { isFreeText, remembering } from '../values/kinds.js';
import type { Part } from './part.js';

/** The tiers whose annotations are transcripts or remarks. */
function freeTextTiers(parts: Part[]): Set<string> {
  const tiered = parts.filter(({ tiers }) => tiers === 'annotations');
  const tiers = tiered.flatMap(({ subjects = [] }) => subjects);
  const values = tiered.flatMap(({ intervals }) => intervals.map(({ action }) => action));
  const judged = Array.from(
    indicesByKey(tiers.length, (index) => tiers[index]),
    ([tier, indices]) => {
      const texts = indices.map((index) => values[index]).filter(Boolean);
      // Escaped, because one wide character makes the whole bundle slower to load.
      const isPunctuated = texts.filter((text) => /[.?!\u3002\uff1f]$/.test(text)).length > texts.length / 2;
      return { tier, isFree: isFreeText(texts), isPunctuated };
    },
  );
  // A speaker who says little, or only "0." or "xxx.", is transcribed as the others are, and must be named as they are.
  const hasTranscripts = judged.some(({ isFree }) => isFree);
  return new Set(
    judged.filter(({ isFree, isPunctuated }) => isFree || (hasTranscripts && isPunctuated)).map(({ tier }) => tier),
  );
}

/** A model that was trained on other files may know the action under this name. */
function keepFullName(interval: Interval, action: string): void {
  interval.leftOut = { ...interval.leftOut, action };
}

function forEachSubject(parts: Part[], visit: (interval: Interval, subject: string) => void): void {
  for (const { intervals, subjects } of parts) {
    subjects?.forEach((subject, index) => {
      if (subject !== '') visit(intervals[index], subject);
    });
  }
}

/** A column of groups comes first. */
function groupBySubject(parts: Part[], subjectOf: Map<string | undefined, string>): void {
  const hasGroups = parts.some(({ summary }) => summary.columns.some(({ role }) => role === 'group'));
  for (const { intervals, subjects } of parts) {
    intervals.forEach((interval, index) => {
      const group = subjectOf.get(interval.recording);
      if (!group) return;
      if (!hasGroups) interval.group = group;
      if (!subjects?.[index]) keepFullName(interval, interval.action);
      else if (hasGroups) keepFullName(interval, qualified(group, interval.action));
    });
  }
}

/** Puts who did it into the actions if any recording has several subjects, and otherwise makes it the group. */
export function placeSubjects(parts: Part[]): string[] {
  const share = remembering((action) => action);
  const prefix = (interval: Interval, subject: string) => {
    interval.action = share(qualified(subject, interval.action));
  };
  const wordy = freeTextTiers(parts);
  forEachSubject(
    parts.filter(({ tiers }) => tiers),
    (interval, tier) => {
      if (wordy.has(tier)) {
        keepFullName(interval, qualified(tier, interval.action));
        interval.action = '';
      }
      prefix(interval, tier);
    },
  );

  const untiered = parts.filter(({ tiers }) => !tiers);
  const subjectOf = new Map<string | undefined, string>();
  let areSeveral = false;
  forEachSubject(untiered, ({ recording }, subject) => {
    areSeveral ||= (subjectOf.get(recording) ?? subject) !== subject;
    subjectOf.set(recording, subject);
  });
  if (areSeveral) forEachSubject(untiered, prefix);
  else if (subjectOf.size > 0) groupBySubject(untiered, subjectOf);
  if (wordy.size === 0) return [];
  return [
    `The annotations of ${listed([...wordy], quote)} are free text, so the tier alone is the action. To keep them, ` +
      `name "annotation" with ${option('action')}.`,
  ];
}
