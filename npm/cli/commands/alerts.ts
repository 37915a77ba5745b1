import type { Command } from 'commander';
import { counted } from '../../data/words.js';
import { alertOptions } from '../../generated/options.js';
import { type Alert, dateText } from '../../index.js';
import { prepareExport } from '../export.js';
import { addFlags, type Flags, optionsFrom } from '../flags.js';
import { addReadFlags, warn } from '../input.js';
import { readModel } from '../models.js';
import { print, table } from '../output.js';
import { runOptionsFrom } from '../progress.js';
import { readInputsFor } from '../signals.js';

const MOST_ROWS = 50;

async function listAlerts(modelPath: string, paths: string[], flags: Flags): Promise<void> {
  const save = await prepareExport(flags.out);
  const model = await readModel(modelPath, 'rules');
  const data = await readInputsFor(model, paths, flags);
  const { onProgress } = runOptionsFrom(flags);
  const alerts = await model.alerts(data, { ...optionsFrom<object>(flags, alertOptions), onProgress });
  warn(alerts.warnings);

  const hasRecordings = alerts.some(({ recording }) => recording !== undefined);
  const placeOf = ({ time, recording = '' }: Alert) => ({
    time: data.dates ? dateText(time) : time,
    ...(hasRecordings && { recording }),
  });
  await save(() =>
    alerts.map((alert) => ({ ...placeOf(alert), kind: alert.kind, action: alert.action, text: alert.text })),
  );
  print(flags, { alerts, warnings: alerts.warnings }, () => {
    const summary = `${alerts.length > 0 ? counted(alerts.length, 'alert') : 'No alerts'} in ${counted(data.intervals.length, 'interval')}.`;
    if (flags.out) return [`${summary} Saved ${flags.out}.`];
    const rows = alerts.slice(0, MOST_ROWS).map((alert) => ({
      ...placeOf({ ...alert, time: alert.time > 1e4 ? Math.floor(alert.time) : Number(alert.time.toPrecision(6)) }),
      kind: alert.kind,
      alert: alert.text,
    }));
    return [
      rows.length > 0 && table(Object.keys(rows[0]), rows.map(Object.values)),
      alerts.length > MOST_ROWS ? `${summary} These are the first ${MOST_ROWS}; --out saves them all.` : summary,
    ];
  });
}

export function addAlertsCommand(program: Command): void {
  const command = program
    .command('alerts <model> <files...>')
    .description('List what is out of the ordinary in a stream, by a model from `learn`.')
    .option('--out <file>', 'Save the alerts as CSV, JSON or JSON Lines.')
    .action(listAlerts);
  addReadFlags(addFlags(command, alertOptions));
}
