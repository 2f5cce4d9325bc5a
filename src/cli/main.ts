#!/usr/bin/env node
import { Command } from 'commander';
import { description, version } from '../../package.json';
import { addBakeCommand } from './bake';
import { addBatchCommand } from './batch';
import { addInspectCommand } from './inspect';
import { reportError } from './report';
import { addServeCommand } from './serve';
import { addSimulateCommand } from './simulate';
import { addStrandsCommand } from './strands';

const program = new Command('pelage')
  .description(description)
  .version(version)
  .configureOutput({ outputError: (message, write) => write(message.replace(/^error:/, 'pelage:')) });
addServeCommand(program);
addInspectCommand(program);
addBakeCommand(program);
addSimulateCommand(program);
addStrandsCommand(program);
addBatchCommand(program);

// A reader such as `head` may close the pipe early, which is no error.
for (const stream of [process.stdout, process.stderr]) stream.on('error', () => undefined);

program.parseAsync().catch((error: unknown) => {
  reportError(error);
  process.exitCode = 1;
});
