import { ownSource } from '../../../state/data.js';
import './findings.css';
import { FileDown } from 'lucide-preact';
import { useState } from 'preact/hooks';
import { Button, Card, Scroller, Stat, Workbench } from '../../../controls/index.js';
import { Problem } from '../../../controls/task-status.js';
import { connect } from '../../../engine/client.js';
import { useTask } from '../../../engine/use-task.js';
import { saveFile } from '../../../export/save.js';
import { dataDownload } from '../../../own-data/download.js';
import { texts } from '../../../texts/findings.js';
import { count } from '../../../texts/format.js';
import { withControlNames } from '../../../texts/messages.js';
import type { Analysis } from './analysis.js';
import { Controls } from './controls.js';
import { Evidence } from './evidence.js';
import { codeOf, reportOf } from './exports.js';
import { analysis, picked, settings } from './settings.js';
import type { Summary } from './summaries.js';

const engine = connect('findings');

const reportDownload = (of: Analysis) => ({
  label: texts.report,
  file: `${of.question}.html`,
  content: () => reportOf(of),
});

function SaveReport({ of }: { of: Analysis }) {
  const [problem, setProblem] = useState('');
  const { file, content } = reportDownload(of);
  const save = () =>
    content().then(
      (report) => saveFile(file, report),
      (error: Error) => setProblem(error.message),
    );
  return (
    <>
      <Button label={texts.saveReport} icon={FileDown} onClick={save} />
      <Problem message={problem} />
    </>
  );
}

function Counts({ counts }: Pick<Summary, 'counts'>) {
  const names = Object.keys(texts.counts) as (keyof typeof counts)[];
  return (
    <div class="stats" aria-live="polite">
      {names.map(
        (name) =>
          counts[name] !== undefined && (
            <Stat key={name} name={name} label={texts.counts[name](counts[name])} value={count(counts[name])} />
          ),
      )}
    </div>
  );
}

function NeedsLabels() {
  const ask = (question: Analysis['question']) => () => {
    settings.question.value = question;
  };
  return (
    <Card name="tally" title={texts.needsLabels.title}>
      <p>{texts.needsLabels.text}</p>
      <div class="row">
        <Button label={texts.hints.surprise} onClick={ask('surprise')} />
        <Button label={texts.hints.responses} onClick={ask('responses')} />
      </div>
    </Card>
  );
}

export function Findings() {
  const asked = analysis.value;
  const outline = useTask((run) => engine.outline(asked.source, run), asked.source);
  const isTestable = outline.value && (asked.question !== 'contrast' || outline.value.hasLabels);
  const test = useTask(async (run) => (isTestable ? engine.summary(asked, run) : undefined), [asked, isTestable]);
  const found = test.value;
  const shown = found?.analysis;
  const areCutFromSignals = ownSource.value?.isSignals && shown?.question !== 'contrast';
  const notes = found ? [...(areCutFromSignals ? [texts.ofSignals] : []), ...found.notes] : [];
  const chosen = found?.results.find(({ text }) => text === picked.value) ?? found?.results[0];

  return (
    <Workbench
      layout="findings"
      tasks={[outline, test]}
      controls={<Controls {...outline.value} />}
      downloads={
        shown && [
          reportDownload(shown),
          { label: texts.table, file: `${shown.question}.csv`, content: () => engine.csv(shown) },
          dataDownload(),
        ]
      }
      code={shown?.shuffle === 0 ? () => codeOf(shown) : undefined}
    >
      {isTestable === false ? (
        <NeedsLabels />
      ) : (
        <>
          <Card
            name="tally"
            title={shown ? texts.heading(shown) : texts.tally}
            note={found && texts.reading(found.counts, found.analysis.shuffle)}
            tools={shown && <SaveReport of={shown} />}
          >
            {found && <Counts counts={found.counts} />}
          </Card>
          <Card name="results" title={texts.results}>
            <div class="scroller tiles">
              {found?.results.map((result) => (
                <button
                  key={result.text}
                  type="button"
                  class="tile"
                  aria-pressed={result === chosen}
                  onClick={() => {
                    picked.value = result.text;
                  }}
                >
                  <span>{result.text}</span>
                  <span class="findings-verdict" data-verdict={result.verdict}>
                    <b>{texts.verdicts[result.verdict]}</b> {texts.p(result.p)}
                  </span>
                </button>
              ))}
            </div>
          </Card>
          <Card name="evidence" title={chosen?.text ?? texts.evidence.title}>
            <Scroller>
              {chosen && <Evidence result={chosen} isInSeconds={outline.value?.isInSeconds} />}
              {notes.map((note) => (
                <p key={note} class="findings-method">
                  {withControlNames(note)}
                </p>
              ))}
            </Scroller>
          </Card>
        </>
      )}
    </Workbench>
  );
}
