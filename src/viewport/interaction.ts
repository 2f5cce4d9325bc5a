import { placeAccessory } from '../core/document/placement';
import { isBounded } from '../core/document/shapes/table';
import { radiusOf } from '../core/edit/edit-shape';
import { centerOf } from '../core/document/transform';
import { measureBounds } from '../core/geometry/mesh/bounds';
import { toStage } from '../core/base/stage-space';
import { useCloth } from '../state/cloth';
import { loadWhen } from '../state/derived/load-when';
import { useDocument } from '../state/document';
import type { RunJob } from '../state/ports/platform';
import type { ViewSide } from '../state/ports/viewport';
import { useSelection } from '../state/selection';
import { isBrush, isHairTool, type ToolId } from '../state/tool-table';
import { useTools } from '../state/tools';
import { useView } from '../state/view';
import type { CameraRig } from './camera/camera-rig';
import { Overlays } from './overlays/overlays';
import { Lens } from './picking/lens';
import { Surface } from './picking/surface';
import type { Stage } from './stage';
import { OVER_BACKGROUND, type ToolBehaviour, type ToolContext } from './tools/behaviour';
import { brushTool } from './tools/brush-tool';
import { eraseTool } from './tools/erase-tool';
import { flowTool } from './tools/flow-tool';
import { gizmoTarget } from './tools/gizmo-target';
import { landmarkTool } from './tools/landmark-tool';
import { maskTool } from './tools/mask-tool';
import { placeTool } from './tools/place-tool';
import { forceTool, lightTool, shakeTool } from './tools/play-tools';
import { PointerRouter } from './tools/pointer-router';
import { selectTool } from './tools/select-tool';
import { Shaker } from './tools/shaker';
import { whiskerTool } from './tools/whisker-tool';

export interface Interaction {
  /** Points the camera at the selection, or at the whole model. */
  frame(): void;
  lookFrom(side: ViewSide): void;
  shake(): void;
}

/** Room that is left around a framed volume, in its own radii. */
const FRAME_MARGIN = 1.8;
/** And around the place of a finding, in stage space. */
const SPOT_MARGIN = 0.22;

function frameSelection(rig: CameraRig, { active, surface: { space } }: ToolContext): void {
  const { spot } = useCloth.getState();
  if (spot) return rig.frame([toStage(space, spot)], SPOT_MARGIN);
  const { accessory, volumes = [] } = gizmoTarget(active, useSelection.getState()) ?? {};
  if (accessory) {
    const { center, diagonal } = measureBounds(placeAccessory(accessory));
    return rig.frame([toStage(space, center)], diagonal / 2 / space.unit);
  }
  if (volumes.length === 0 || volumes.some(({ shape }) => !isBounded(shape))) {
    return rig.frameModel();
  }
  const points = volumes.flatMap((volume) => (volume.shape === 'tube' ? volume.points : [centerOf(volume)]));
  const radius = volumes.reduce((most, volume) => Math.max(most, radiusOf(volume) ?? 0), 0);
  rig.frame(
    points.map((point) => toStage(space, point)),
    (radius * FRAME_MARGIN) / space.unit,
  );
}

/** Gives a stage its tools and overlays, for as long as the page lives. */
export function installInteraction(stage: Stage, rig: CameraRig, run: RunJob): Interaction {
  const shaker = new Shaker(stage);
  const overlays = new Overlays();
  const others = {
    select: selectTool,
    place: placeTool,
    erase: eraseTool,
    flow: flowTool,
    mask: maskTool(run),
    whisker: whiskerTool,
    landmarks: landmarkTool,
    blower: forceTool('blower'),
    ruffle: forceTool('comb'),
    shake: shakeTool(shaker),
    light: lightTool,
  };
  let hairTools: Partial<Record<ToolId, ToolBehaviour>> = {};
  loadWhen({
    watch: [useTools],
    label: 'Loading the hair tools',
    wanted: () => isHairTool(useTools.getState().tool),
    load: () => import('./tools/hair/hair-tools'),
    deliver: ({ HAIR_TOOLS }) => void (hairTools = HAIR_TOOLS),
  });
  const behaviourOf = (tool: ToolId): ToolBehaviour =>
    isBrush(tool)
      ? brushTool(tool)
      : isHairTool(tool)
        ? (hairTools[tool] ?? { hover: () => OVER_BACKGROUND })
        : others[tool];

  let surface: Surface | undefined;
  const context = (): ToolContext | null => {
    const { preview, camera, canvas } = stage;
    const { active } = useDocument.getState();
    if (!preview || !active) return null;
    if (surface?.preview !== preview) surface = new Surface(preview);
    return {
      stage,
      surface,
      active,
      lens: new Lens(camera, preview.space, canvas.clientWidth, canvas.clientHeight),
    };
  };
  const router = new PointerRouter(stage, rig, behaviourOf, context);

  stage.overlay.add(overlays);
  stage.onFrame(() => {
    const now = context();
    if (now) overlays.update(now, router.feedback);
  });
  for (const store of [useDocument, useSelection, useTools, useView]) {
    store.subscribe(() => {
      router.refresh();
      stage.requestFrame();
    });
  }
  router.refresh();

  return {
    frame() {
      const now = context();
      if (now && !router.isDragging) frameSelection(rig, now);
    },
    lookFrom: (side) => router.isDragging || rig.lookFrom(side),
    shake: () => shaker.kick(),
  };
}
