import type { ComponentChildren } from 'preact';
import type { Rule } from 'tempolearn';
import { Card, Choice, Scroller } from '../controls/index.js';
import { texts } from '../texts/rules.js';
import { TreeDiagram } from './rule-tree.js';
import { view } from './settings.js';
import type { ModelSummary } from './summaries.js';

/** A rule's sentence, with what it predicts marked: one outcome or several. */
function Sentence({ rule: { text } }: { rule: Rule }) {
  const [, condition = text, outcomes, end] = text.match(/^(.*(?:expect|:) )(.+?)((?: \([^()]*\))?\.)$/) ?? [];
  return (
    <p>
      {condition}
      {outcomes && <mark>{outcomes}</mark>}
      {end}
    </p>
  );
}

function RuleList({ model, asTrees }: { model: ModelSummary; asTrees: boolean }) {
  const { rules, ruleCount, idleCount, waits } = model;
  return (
    <>
      <ol class="rule-list">
        {rules.map((rule, at) => (
          <li key={`${at} ${rule.logic}`}>
            {asTrees ? <TreeDiagram rule={rule} title={texts.ruleName(at + 1)} /> : <Sentence rule={rule} />}
            {/* A weighted rule only shifts the odds, so it is neither right nor wrong. */}
            {rule.weight === undefined && <span class="note">{texts.record(rule)}</span>}
          </li>
        ))}
      </ol>
      {ruleCount > rules.length && <p class="note">{texts.moreRules(ruleCount - rules.length)}</p>}
      {idleCount > 0 && <p class="note">{texts.idleRules(idleCount)}</p>}
      {waits.length > 1 && (
        <details class="waits">
          <summary>{texts.waits}</summary>
          <ul>
            {waits.map((text) => (
              <li key={text}>{text}</li>
            ))}
          </ul>
        </details>
      )}
    </>
  );
}

const MOST_FOLLOWERS = 4;

function ChooserTable({ model: { contexts } }: { model: ModelSummary }) {
  if (contexts.length === 0) return <p>{texts.table.none}</p>;
  return (
    <table class="chooser-table">
      <thead>
        <tr>
          <th>{texts.table.context}</th>
          <th>{texts.table.count}</th>
          <th>{texts.table.followers}</th>
        </tr>
      </thead>
      <tbody>
        {contexts.map(({ rules, count, outcomes }) => (
          <tr key={rules.join()}>
            <th scope="row">{texts.table.firing(rules.map((rule) => rule + 1))}</th>
            <td>{count}</td>
            <td>
              {outcomes.slice(0, MOST_FOLLOWERS).map(({ text, probability }) => (
                <p key={text} class="follower" style={{ '--share': probability }}>
                  {text} <b>{texts.share(probability)}</b>
                </p>
              ))}
            </td>
          </tr>
        ))}
      </tbody>
    </table>
  );
}

interface Props {
  title: string;
  model?: ModelSummary;
  /** In place of the line on how its rules combine. */
  note?: string;
  /** Whether to show the model's warnings, which are for a finished one. */
  warns?: boolean;
  /** Shown while there is no model. */
  children?: ComponentChildren;
}

/** A model as sentences, as trees or as its chooser's table. */
export function RulesCard({ title, model, note, warns, children }: Props) {
  return (
    <Card
      name="rules"
      title={title}
      note={note ?? (model && texts.chooserNotes[model.chooser])}
      tools={model && <Choice of={view} />}
    >
      <Scroller>
        {!model && children}
        {warns &&
          model?.warnings.map((warning) => (
            <p key={warning} class="bad" data-name="warning">
              {warning}
            </p>
          ))}
        {model &&
          (view.value === 'table' ? (
            <ChooserTable model={model} />
          ) : (
            <RuleList model={model} asTrees={view.value === 'trees'} />
          ))}
      </Scroller>
    </Card>
  );
}
