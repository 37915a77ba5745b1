import { ChevronDown, Download, RotateCcw, SlidersHorizontal } from 'lucide-preact';
import type { ComponentChildren } from 'preact';
import { useContext, useState } from 'preact/hooks';
import type { Task } from '../engine/use-task.js';
import { reset } from '../state/visit.js';
import { texts } from '../texts/shell.js';
import { Button } from './button.js';
import { ExportDialog, type Exports } from './export-dialog.js';
import { LabGroups } from './lab-groups.js';
import { TaskStatus } from './task-status.js';

interface Props extends Exports {
  /** The class that lays out the cards: it sets --areas, --columns and --rows, which narrow screens ignore. */
  layout: string;
  controls: ComponentChildren;
  /** Their progress, Stop button and errors are shown. */
  tasks?: Task<unknown>[];
  children: ComponentChildren;
}

/** The body of every screen: a panel of controls beside a stage of cards. */
export function Workbench({ layout, controls, tasks = [], children, ...exports }: Props) {
  const [isExporting, setExporting] = useState(false);
  const [isOpen, setOpen] = useState(false);
  const groups = useContext(LabGroups);
  const isStale = tasks.some(({ status }) => status === 'stopped');
  return (
    <div class="workbench" aria-busy={tasks.some(({ status }) => status === 'running')}>
      <section class={isOpen ? 'drawer open' : 'drawer'} aria-label={texts.controls}>
        <div class="panel">
          {controls}
          <div class="row panel-foot">
            <Button label={texts.reset} icon={RotateCcw} kind="quiet" onClick={() => reset(groups)} />
            <Button label={texts.export.open} icon={Download} kind="quiet" onClick={() => setExporting(true)} />
          </div>
        </div>
        <div class="drawer-handle">
          <Button
            label={texts.allControls}
            icon={isOpen ? ChevronDown : SlidersHorizontal}
            isCompact
            aria-expanded={isOpen}
            onClick={() => setOpen(!isOpen)}
          />
        </div>
      </section>
      <div class="stage-frame">
        <TaskStatus tasks={tasks} />
        <div class={`stage ${layout}${isStale ? ' stale' : ''}`}>{children}</div>
      </div>
      {isExporting && <ExportDialog {...exports} onClose={() => setExporting(false)} />}
    </div>
  );
}
