import { safeFileName } from '../../core/export/file-names';
import { stemOf } from '../../core/mesh/formats';

/** Downloads are named after the model. */
export const nameAfter = (meshName: string, ending: string): string =>
  safeFileName(stemOf(meshName)) + ending;
