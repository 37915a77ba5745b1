import { useMemo, useState } from 'preact/hooks';
import { Field, Select } from '../../controls/index.js';
import { recordingName } from '../../texts/format.js';
import { texts } from '../../texts/training.js';
import type { Chosen } from './engine/explanation.js';
import { settings } from './settings.js';

const t = texts.why;
/** A longer list would take a slow laptop too long to draw. The search reaches the rest. */
const MOST_LISTED = 600;

export function RecordingPicker({ choice, onChoose }: { choice?: Chosen; onChoose: (index: number) => void }) {
  const [search, setSearch] = useState('');
  const { list, found } = useMemo(() => {
    const words = search.toLowerCase().split(/\s+/);
    const all = choice?.offered.map((each) => ({ ...each, text: t.offered(recordingName(each), each.isRight) })) ?? [];
    const matches = all.filter(({ text }) => words.every((word) => text.toLowerCase().includes(word)));
    const first = new Set(matches.slice(0, MOST_LISTED));
    const listed = all.filter((each) => first.has(each) || each.index === choice?.chosen.index);
    return {
      found: t.found(first.size, matches.length, all.length),
      list: (
        <Select
          label={t.recording}
          options={listed.map(({ text }) => text)}
          value={listed.findIndex(({ index }) => index === choice?.chosen.index)}
          onChange={(place) => onChoose(listed[place].index)}
        />
      ),
    };
  }, [choice, search]);
  return (
    <Field of={settings.recording} hint={found}>
      <div class="field-head search">
        {t.recording}
        <input
          type="search"
          aria-label={t.search}
          placeholder={t.searchHint}
          value={search}
          onInput={({ currentTarget }) => setSearch(currentTarget.value)}
        />
      </div>
      {list}
    </Field>
  );
}
