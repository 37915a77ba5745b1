import { useLayoutEffect, useRef } from 'preact/hooks';
import { Button } from '../controls/index.js';
import type { Correction, Question } from './engine.js';

/** What the reader cannot tell from the file, as a choice. */
export function Asking({ question, onAnswer }: { question: Question; onAnswer: (answer: Correction) => void }) {
  const ref = useRef<HTMLFieldSetElement>(null);
  useLayoutEffect(() => ref.current?.querySelector('button')?.focus(), [question.text]);
  return (
    <fieldset ref={ref} class="question" data-name="question">
      <legend>{question.text}</legend>
      <div class="row">
        {question.choices.map(({ label, ...answer }) => (
          <Button key={label} label={label} onClick={() => onAnswer(answer)} />
        ))}
      </div>
    </fieldset>
  );
}
