import { Command } from 'commander';
import { description, version } from '../../package.json';
import { addBakeCommand } from './bake';
import { addBatchCommand } from './batch';
import { addCardsCommand } from './cards';
import { addImportCommand } from './import';
import { addInspectCommand } from './inspect';
import { addNewCommand } from './new';
import { addServeCommand } from './serve';
import { addSimulateCommand } from './simulate';
import { addShipCommand } from './ship';
import { addStrandsCommand } from './strands';
import { ask } from './supervisor/link';

export const program = new Command('pelage')
  .description(description)
  .version(version)
  .configureOutput({
    writeOut: (text) => ask('print', 'stdout', text),
    writeErr: (text) => ask('print', 'stderr', text),
    outputError: (message, write) => write(message.replace(/^error:/, 'pelage:')),
  });
addServeCommand(program);
addInspectCommand(program);
addNewCommand(program);
addImportCommand(program);
addBakeCommand(program);
addSimulateCommand(program);
addStrandsCommand(program);
addCardsCommand(program);
addShipCommand(program);
addBatchCommand(program);
