import type { Expectations } from '../data/expectations.js';
import type { Core, CoreGeneration, Dataset, RuleFindings, RuleOptions } from '../generated/bindings.js';
import { TempolearnError } from '../runtime/error.js';
import { type Handle, release } from '../runtime/handles.js';
import { type Job, jobOf, type RunOptions, runJob } from '../runtime/job.js';
import { Lexicon } from './lexicon.js';
import { ruleModelOf } from './model.js';
import { describeCandidate } from './rule-words.js';
import type { ChooserName, Evolution, Generation, RuleModel } from './types.js';

export function finishModel(
  core: Core,
  learner: Handle<'RuleLearner'>,
  findings: RuleFindings[],
  expects: Expectations,
  { signal }: RunOptions,
): Promise<RuleModel> {
  return runJob(
    jobOf(core, core.finishRules(learner, findings), (model) => ruleModelOf(core, model, expects)),
    { signal },
  );
}

/** Runs the learner's units one after another on this thread, as far as it is asked to. */
export class SteppedEvolution implements Evolution {
  readonly #core: Core;
  readonly #learner: Handle<'RuleLearner'>;
  readonly #expects: Expectations;
  readonly #lexicon: Lexicon;
  readonly #run: RunOptions;
  readonly #unitCount: number;
  readonly #findings: RuleFindings[] = [];
  #unit: Job<RuleFindings> | undefined;
  #queue: Promise<unknown> = Promise.resolve();

  constructor(core: Core, dataset: Dataset, expects: Expectations, options: RuleOptions, run: RunOptions) {
    this.#core = core;
    this.#learner = core.createRuleLearner(dataset, options);
    this.#expects = expects;
    this.#lexicon = new Lexicon(core.baseRuleModel(this.#learner), expects.unit === 'seconds');
    this.#run = run;
    this.#unitCount = core.countRuleUnits(this.#learner);
  }

  async next(): Promise<Generation | undefined> {
    let generation = undefined as CoreGeneration | undefined;
    await this.runUntil(() => {
      generation = this.#core.takeRuleGeneration(this.#learner);
      return generation !== undefined;
    });
    if (!generation) return undefined;
    const candidates = generation.candidates.map((candidate) => describeCandidate(candidate, this.#lexicon));
    return { ...generation, chooser: generation.chooser as ChooserName, candidates };
  }

  /** Asks after every step whether to pause. */
  runUntil(isDue: () => boolean): Promise<void> {
    const progress = { stage: 'evolving', fraction: 0 };
    const step = () => {
      if (this.#findings.length === this.#unitCount) return true;
      this.#throwIfCancelled();
      this.#unit ??= jobOf(this.#core, this.#core.runRuleUnit(this.#learner, this.#findings.length));
      const isDone = this.#unit.step();
      progress.fraction = (this.#findings.length + this.#unit.progress.fraction) / this.#unitCount;
      if (isDone) {
        this.#findings.push(this.#unit.result());
        this.#unit = undefined;
      }
      return isDue();
    };
    return this.#inTurn(() => runJob({ step, progress, result() {}, cancel() {} }, this.#run));
  }

  best(): Promise<RuleModel> {
    return this.#inTurn(async () => {
      const findings = [...this.#findings];
      if (this.#unit) findings.push(this.#core.ruleFindings(this.#learner));
      return finishModel(this.#core, this.#learner, findings, this.#expects, this.#run);
    });
  }

  cancel(): void {
    this.#unit?.cancel();
    release(this.#learner);
  }

  #throwIfCancelled(): void {
    if (this.#learner.isDeleted())
      throw new TempolearnError('invalid-option', 'This evolution was cancelled. Start another.');
  }

  /** Calls that overlap would change the population under one another. */
  #inTurn<Result>(work: () => Promise<Result>): Promise<Result> {
    const done = this.#queue.then(() => {
      this.#throwIfCancelled();
      return work();
    });
    this.#queue = done.catch(() => {});
    return done;
  }
}
