import type { ComponentChildren } from 'preact';
import { useErrorBoundary } from 'preact/hooks';
import { Workbench } from '../controls/index.js';
import { Problem } from '../controls/task-status.js';
import { texts } from '../texts/shell.js';

/** Shows a screen's failure in its place, with Reset. Give it the screen's key, so that the failure leaves with the screen. */
export function ScreenGuard({ children }: { children: ComponentChildren }) {
  const [error] = useErrorBoundary();
  if (!error) return children;
  return (
    <Workbench layout="failed" controls={null}>
      <Problem message={texts.screenFailed(error.message)} />
    </Workbench>
  );
}
