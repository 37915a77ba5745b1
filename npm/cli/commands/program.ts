import { Command } from 'commander';
import { version } from '../../index.js';
import { addAlertsCommand } from './alerts.js';
import { addDemoCommands } from './demo.js';
import { addFileCommands } from './files.js';
import { addPatternCommands } from './patterns.js';
import { addRecognitionCommands } from './recognition.js';
import { addReproduceCommand } from './reproduce.js';
import { addRuleCommands } from './rules.js';
import { addSegmentationCommands } from './segmentation.js';
import { addSensingCommands } from './sensing.js';
import { addSimulationCommands } from './simulation.js';
import { addStudyCommands } from './study.js';
import { addVideoCommands } from './video.js';

export function createProgram(): Command {
  const program = new Command('tempolearn')
    .description('Learn from things that happen over time, and see why.')
    .version(version);
  addFileCommands(program);
  addPatternCommands(program);
  addRecognitionCommands(program);
  addStudyCommands(program);
  addRuleCommands(program);
  addAlertsCommand(program);
  addReproduceCommand(program);
  addSegmentationCommands(program);
  addSensingCommands(program);
  addVideoCommands(program);
  addSimulationCommands(program);
  addDemoCommands(program);
  for (const command of program.commands) command.option('--json', 'Print one JSON value instead of tables.');
  return program;
}
