import { Command } from 'commander';
import { version } from '../index.js';
import { addDemoCommands } from './commands/demo.js';
import { addFileCommands } from './commands/files.js';
import { addPatternCommands } from './commands/patterns.js';
import { addRecognitionCommands } from './commands/recognition.js';
import { addRuleCommands } from './commands/rules.js';
import { addSegmentationCommands } from './commands/segmentation.js';
import { addSensingCommands } from './commands/sensing.js';
import { addSimulationCommands } from './commands/simulation.js';
import { addStudyCommands } from './commands/study.js';
import { addVideoCommands } from './commands/video.js';

export function createProgram(): Command {
  const program = new Command('tempolearn')
    .description('Learn from things that happen over time, and see why.')
    .version(version);
  addFileCommands(program);
  addPatternCommands(program);
  addRecognitionCommands(program);
  addStudyCommands(program);
  addRuleCommands(program);
  addSegmentationCommands(program);
  addSensingCommands(program);
  addVideoCommands(program);
  addSimulationCommands(program);
  addDemoCommands(program);
  for (const command of program.commands) command.option('--json', 'Print one JSON value instead of tables.');
  return program;
}
