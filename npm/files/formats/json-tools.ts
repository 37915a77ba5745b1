// The tools whose own files are JSON.
import type { Table } from '../table/table.js';
import { readBorisProject } from './boris-project.js';
import { readHomeAssistantJson } from './home-assistant-api.js';
import { readLabelStudioJson } from './label-studio.js';

/** Nothing if the JSON is not from one of them. */
export const readToolJson = (root: unknown): Table | undefined =>
  readBorisProject(root) ?? readLabelStudioJson(root) ?? readHomeAssistantJson(root);
