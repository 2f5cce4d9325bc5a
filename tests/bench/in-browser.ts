import { mkdirSync, writeFileSync } from 'node:fs';
import { callInPage, withPage } from '../../scripts/studio/open-page';
import { encodeFiles } from '../../scripts/studio/render';

export const MESH = process.env.PELAGE_BENCH_MESH ?? 'public/samples/fox.obj';

/** Runs an export of tests/bench/page/<file>.ts on the benchmark's mesh. */
export function inBrowser(file, name, packages = []) {
  return withPage(
    (page) => callInPage(page, `/tests/bench/page/${file}.ts`, name, encodeFiles([MESH])),
    packages,
  );
}

/** Prints what `takeTurns` gave, and saves its pictures. */
export function reportContest(title, prefix, results) {
  console.log(title);
  mkdirSync('bench-results', { recursive: true });
  const rows = Object.entries(results).map(([name, { ms, coverage, picture }]) => {
    const file = `bench-results/${prefix}-${name}.png`;
    writeFileSync(file, Buffer.from(picture, 'base64'));
    return [name, { ms: Number(ms.toFixed(2)), '% of pixels': Math.round(coverage * 100), picture: file }];
  });
  console.table(Object.fromEntries(rows));
}
