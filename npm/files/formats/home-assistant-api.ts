// Home Assistant's history as the JSON of /api/history/period.
import * as v from 'valibot';
import { TableBuilder } from '../table/builder.js';
import type { Table } from '../table/table.js';
import { adaptHomeAssistant } from './home-assistant.js';

/** A list of changes for each entity. With minimal_response, only the first names it. */
const History = v.array(
  v.array(v.object({ entity_id: v.optional(v.string()), state: v.string(), last_changed: v.string() })),
);

export function readHomeAssistantJson(root: unknown): Table | undefined {
  if (!v.is(History, root) || !root.some(([first]) => first?.entity_id)) return undefined;
  const builder = new TableBuilder();
  for (const changes of root) {
    for (const { entity_id = changes[0].entity_id, state, last_changed } of changes) {
      builder.add([entity_id, state, last_changed], builder.height + 1);
    }
  }
  return adaptHomeAssistant(builder.finish('homeassistant', ['entity_id', 'state', 'last_changed']));
}
