import { readFileSync } from 'node:fs';
import { basename } from 'node:path';
import type { Page } from '@playwright/test';
import { callInPage } from './open-page';
import type { Picture } from './take-pictures';

export function encodeFiles(paths: readonly string[]): Record<string, string> {
  return Object.fromEntries(paths.map((path) => [basename(path), readFileSync(path).toString('base64')]));
}

/** Pictures of the model and groom among `paths`. */
export async function render(
  page: Page,
  paths: readonly string[],
  pictures: readonly Picture[],
  type = 'image/png',
): Promise<Buffer[]> {
  const encoded = await callInPage<string[]>(
    page,
    '/scripts/studio/take-pictures.ts',
    'takePictures',
    encodeFiles(paths),
    pictures,
    type,
  );
  return encoded.map((data) => Buffer.from(data, 'base64'));
}
