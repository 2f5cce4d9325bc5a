import type { Stage, Task } from './tasks';

/** Slurm's default MaxArraySize allows indices up to 1000. */
const LARGEST_ARRAY = 1000;

export const SUBMIT_FILE = 'submit.sh';

const quote = (word: string): string => `'${word.replaceAll("'", `'\\''`)}'`;

interface JobArray {
  readonly name: string;
  readonly tasks: readonly Task[];
}

function arraysOf(tasks: readonly Task[], stage: Stage): JobArray[] {
  const own = tasks.filter((task) => task.stage === stage);
  return Array.from({ length: Math.ceil(own.length / LARGEST_ARRAY) }, (_, i) => ({
    name: own.length > LARGEST_ARRAY ? `${stage}_${i + 1}` : stage,
    tasks: own.slice(i * LARGEST_ARRAY, (i + 1) * LARGEST_ARRAY),
  }));
}

/** A job array for each stage, and a script that submits them in order. `command` runs a task when given its number. */
export function slurmScripts(tasks: readonly Task[], command: readonly string[]): Record<string, string> {
  const arrays = (['smash', 'animation', 'simulate', 'review'] as const).flatMap((stage) =>
    arraysOf(tasks, stage),
  );
  const script = ({ name, tasks: own }: JobArray): string =>
    [
      '#!/bin/sh',
      `#SBATCH --job-name=pelage-${name}`,
      `#SBATCH --array=0-${own.length - 1}`,
      '#SBATCH --cpus-per-task=1',
      '#SBATCH --output=%x.%a.log',
      `exec ${command.map(quote).join(' ')} "$((${own[0].number} + SLURM_ARRAY_TASK_ID))"\n`,
    ].join('\n');

  const dependencyOf = (array: JobArray): string => {
    const [{ stage, needs }] = array.tasks;
    const others = arrays.filter((other) => other !== array);
    if (stage === 'review')
      return ` --dependency="afterany${others.map(({ name }) => `:$${name}`).join('')}"`;
    const needed = others.find((other) => other.tasks[0].number === needs);
    // Each shot waits for its own animation alone, and is dropped if that fails.
    return needed ? ` --dependency="aftercorr:$${needed.name}" --kill-on-invalid-dep=yes` : '';
  };
  const submit = [
    '#!/bin/sh',
    '# Submits the job. Arguments go to every sbatch, such as --partition=fx --mem=4G.',
    'set -eu',
    'cd "$(dirname "$0")"',
    ...arrays.flatMap((array) => [
      `${array.name}=$(sbatch --parsable${dependencyOf(array)} "$@" ${array.name}.sbatch)`,
      `${array.name}=\${${array.name}%%;*}`,
      `echo "${array.name}: job $${array.name}"`,
    ]),
  ];
  return {
    ...Object.fromEntries(arrays.map((array) => [`${array.name}.sbatch`, script(array)])),
    [SUBMIT_FILE]: `${submit.join('\n')}\n`,
  };
}
