import { ATTRIBUTES } from '../../core/document/attributes';
import type { Model, Project } from '../../core/document/project';
import { seemsZUp } from '../../core/edit/stance';
import { measureBounds } from '../../core/geometry/mesh/bounds';
import type { Mesh } from '../../core/geometry/mesh/mesh';
import { notify } from '../activity';
import { undo, useDocument } from '../document';
import { showDock, useLayout } from '../layout';
import { flipTextures, setUpAxis } from '../model-actions';
import type { OpenedFiles, PlatformPort } from '../ports/platform';
import { findMeshProblems } from './check';
import { showFileDialog, useFileDialog } from './dialogs';
import { TIED_TO_UVS } from './pictures';
import { lookForStrays } from './strays';

interface Opening {
  readonly opened: OpenedFiles;
  readonly before: Project | null;
  readonly project: Project;
  /** Maps that the groom names and that are not there. */
  readonly missing: readonly string[];
}

/** Most game models have them, so the notice is brief, and leaves the rest to the mesh check. */
const SHARED_UVS = 'Places that share UVs get the same fur in maps.';

async function reportMeshProblems(platform: PlatformPort, mesh: Mesh): Promise<void> {
  // The panel reports a check that fails; here it is only advice.
  const findings = await findMeshProblems(platform, mesh).catch(() => []);
  if (useDocument.getState().active?.mesh !== mesh || useFileDialog.getState()) return;
  const action = { label: 'Mesh check', run: () => showDock('check') };
  for (const { severity, kind, title, message } of findings)
    if (severity === 'warning' && kind !== 'missing-uvs')
      notify(
        'warning',
        `${mesh.name}: ${title}. ${kind === 'overlapping-uvs' ? SHARED_UVS : message}`,
        action,
      );
}

function suggestUpAxis({ mesh, up }: Model): void {
  if (mesh.up || up === 'z' || !seemsZUp(measureBounds(mesh))) return;
  notify('info', `${mesh.name} does not say which way is up, and seems to be lying down.`, {
    label: 'Stand it up',
    run: () => setUpAxis('z'),
  });
}

function reportPictures({
  opened: { grooms, model, baseMaps, textures, looseTexture },
  project,
}: Opening): void {
  const maps = baseMaps.map(({ image }) => image).join(', ');
  if (baseMaps.length > 0) {
    const driven = baseMaps.map(({ attribute }) => ATTRIBUTES[attribute].label.toLowerCase()).join(', ');
    notify('info', `The base takes its ${driven} from ${maps}. ${TIED_TO_UVS}`);
  }
  // Nothing says which way up a loose picture goes, and glTF counts from the other edge.
  if (looseTexture && /\.gl(b|tf)$/i.test(model?.mesh.name ?? ''))
    notify('info', `${looseTexture} now colours the model. If it lies wrongly, flip it.`, {
      label: 'Flip the texture',
      run: flipTextures,
    });
  if (textures.length === 1 && !model && grooms.length === 0) {
    const [image] = textures;
    const forget = (): void => {
      if (useDocument.getState().project === project) undo();
    };
    const run = (): void => showFileDialog({ kind: 'use-picture', image, forget });
    notify('info', `${image.name} now colours the model and its fur.`, { label: 'Use it another way', run });
  }
}

/** Tells the artist what an opening did that they might not expect. */
export function reportOpened(platform: PlatformPort, opening: Opening): void {
  const { opened, before, project, missing } = opening;
  for (const warning of opened.warnings) notify('warning', warning);
  if (opened.model) suggestUpAxis(project.model);
  reportPictures(opening);
  if (missing.length > 0)
    notify(
      'warning',
      `The groom uses maps that did not come with it: ${missing.join(', ')}. Drop them in to restore them.`,
    );
  if (
    opened.model &&
    opened.grooms.length === 0 &&
    before?.images.some((image) => project.images.includes(image))
  )
    notify(
      'warning',
      `Imported maps follow the UVs, so check them on ${opened.model.mesh.name}. Volumes are not affected.`,
    );
  // A bare model is best begun with a preset.
  if (
    opened.model &&
    project.grooms.every(({ origin }) => origin === 'starter') &&
    useLayout.getState().workspace === 'groom'
  )
    useLayout.setState({ side: 'presets' });
  const isNewModel = opened.model ?? opened.project;
  if (isNewModel) void reportMeshProblems(platform, project.model.mesh);
  if (isNewModel || opened.grooms.length > 0 || opened.layers.length > 0) void lookForStrays(platform);
}
