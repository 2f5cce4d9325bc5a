import { program } from './commands';
import { reportError } from './report';

program.parseAsync().catch((error: unknown) => {
  reportError(error);
  process.exitCode = 1;
});
