import { Shuffle, Sparkles, Spline, Undo2 } from 'lucide-preact';
import { useState } from 'preact/hooks';
import { Button, Card, Choice, Stat, Workbench } from '../../controls/index.js';
import { connect } from '../../engine/client.js';
import { useTask } from '../../engine/use-task.js';
import { literal, program } from '../../export/code.js';
import { texts as t } from '../../texts/gestures.js';
import { evenly, FEWEST_SAMPLES, type Sample } from './capture.js';
import { Chain } from './chain.js';
import { examplesOf, type Lesson, optionsFor } from './examples.js';
import { GestureList } from './gesture-list.js';
import { Pad } from './pad.js';
import { pageFor } from './page.js';
import { drawn, SHAPES, type Shape } from './shapes.js';
import { blank, currentLesson, FEWEST_EXAMPLES, nameAt, ownGestures, settings } from './state.js';

const engine = connect('gestures');
/** A gesture under way is recognised after every so many samples, so that a slow machine keeps up. */
const SAMPLES_BETWEEN_ANSWERS = 8;
/** Later than the seeds of the opening examples. */
const FIRST_NEW_SEED = 102;

const downloadsOf = (lesson: Lesson) => [
  { label: t.page, file: 'gestures.html', content: async () => pageFor(await engine.json(lesson), lesson.source) },
  { label: t.model, file: 'gestures.json', content: () => engine.json(lesson) },
  { label: t.examples, file: 'gestures.csv', content: () => engine.csv(lesson) },
];

const codeOf = (lesson: Lesson) =>
  program(
    ['trainRecognizer'],
    [
      `const examples = ${literal(examplesOf(lesson))};`,
      `const recognizer = await trainRecognizer(examples, ${literal(optionsFor(lesson))});`,
      'for (const label of recognizer.classes) console.log(label, recognizer.specificPatterns(label, 1)[0]?.text);',
    ],
  );

function Teaching() {
  const source = settings.source.value;
  const own = ownGestures();
  const lesson = currentLesson();
  const [seed, setSeed] = useState(FIRST_NEW_SEED);
  const [chosen, setTeaching] = useState(lesson ? -1 : 0);
  const teaching = chosen < own.value.length ? chosen : -1;
  const opening = lesson && source === 'drawing' ? drawn(SHAPES[0], FIRST_NEW_SEED) : undefined;
  const [trace, setTrace] = useState(opening ?? []);
  const [asked, setAsked] = useState(opening);
  const [isSilent, setSilent] = useState(false);
  const task = useTask(async (run) => lesson && engine.answer({ lesson, samples: asked }, run), [lesson, asked]);
  const answer = lesson && asked && task.value;

  function take(samples: Sample[], isDone: boolean) {
    setTrace(samples);
    setSilent(source === 'moving' && samples.length === 0);
    if (samples.length < FEWEST_SAMPLES) return;
    if (teaching < 0 && (isDone || samples.length % SAMPLES_BETWEEN_ANSWERS === 0)) setAsked(evenly(samples, source));
    if (teaching < 0 || !isDone) return;
    const gesture = own.value[teaching];
    own.change(own.value.with(teaching, { ...gesture, examples: [...gesture.examples, evenly(samples, source)] }));
  }
  function show(samples: Sample[] | undefined, taught: number) {
    setTeaching(taught);
    setTrace(samples ?? []);
    setAsked(samples);
  }
  function simulate(shape: Shape) {
    show(drawn(shape, seed + 1), -1);
    setSeed(seed + 1);
  }
  function startAfresh() {
    own.change([blank(), blank()]);
    show(undefined, 0);
  }
  function undo() {
    const wasBlank = own.value.every(({ examples }) => examples.length === 0);
    own.undo();
    // Back from a fresh start, the next drawing must not become an example of an old gesture.
    show(undefined, wasBlank && currentLesson() ? -1 : teaching);
  }

  const status = () => {
    if (teaching >= 0) return [t.teaching(nameAt(own.value, teaching)), t.shown(own.value[teaching].examples.length)];
    if (!lesson) return [t.notYet, t.needs(FEWEST_EXAMPLES)];
    if (!answer) return [t.ready, ''];
    return answer.familiar ? [answer.label, t.sure(answer.probability)] : [t.none, ''];
  };
  const [verdict, detail] = status();

  return (
    <Workbench
      layout="gestures"
      tasks={[task]}
      downloads={lesson ? downloadsOf(lesson) : []}
      code={lesson && (() => codeOf(lesson))}
      controls={
        <>
          <Button label={t.afresh} icon={Sparkles} onClick={startAfresh} />
          <Button label={t.undo} icon={Undo2} aria-disabled={!own.canUndo} onClick={undo} />
          <Choice of={settings.source} />
          {source === 'drawing' && (
            <>
              <Button label={t.simulate} icon={Spline} onClick={() => simulate(SHAPES[(seed + 1) % SHAPES.length])} />
              <Button label={t.scribble} icon={Shuffle} onClick={() => simulate('scribble')} />
            </>
          )}
        </>
      }
    >
      <Card
        name="pad"
        title={t.pad[source]}
        note={isSilent && t.noSensor}
        tools={teaching >= 0 && <Button label={t.tryIt} kind="primary" onClick={() => show(undefined, -1)} />}
      >
        <div role="status">
          <Stat name="verdict" value={verdict} label={detail} />
        </div>
        <Pad label={t.pad[source]} source={source} samples={trace} onSamples={take} />
      </Card>
      <GestureList teaching={teaching} onTeach={(at) => at !== teaching && show(undefined, at)} />
      <Chain answer={answer} />
    </Workbench>
  );
}

/** Each source has gestures of its own. */
export const Gestures = () => <Teaching key={settings.source.value} />;
