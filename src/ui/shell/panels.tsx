import {
  Clapperboard,
  Layers,
  LayoutGrid,
  ListChecks,
  Palette,
  PawPrint,
  Scissors,
  SlidersHorizontal,
  Stethoscope,
  Sun,
  Wheat,
  Workflow,
  type LucideIcon,
} from 'lucide-react';
import type { ComponentType, ReactElement } from 'react';
import type { SheetTab } from '../../state/layout';
import { Inspector } from '../inspector/inspector';
import { lazyPart } from '../lazy-part';
import { VolumePanel } from '../list/volume-panel';
import { MapsPanel } from '../panels/maps-panel';
import { Guarded } from './guarded';

const PresetsPanel = lazyPart(() => import('../panels/presets-panel'));
const LookPanel = lazyPart(() => import('../panels/look-panel'));
const CoatsPanel = lazyPart(() => import('../graph/coats-panel'));
const HairPanel = lazyPart(() => import('../hair/hair-panel'));
const ScenePanel = lazyPart(() => import('../panels/scene-panel'));
const MeshCheckPanel = lazyPart(() => import('../files/mesh-check-panel'));
const Timeline = lazyPart(() => import('../animate/timeline'));
const GraphPanel = lazyPart(() => import('../graph/graph-panel'));
const ShotChecks = lazyPart(() => import('../cloth/shot-checks'));

interface PanelEntry {
  readonly label: string;
  readonly icon: LucideIcon;
  readonly Content: ComponentType;
  /** In pixels, or as a share such as '40%', if the usual height does not suit it. */
  readonly dockHeight?: number | string;
}

export const PANELS: Readonly<Record<SheetTab, PanelEntry>> = {
  volumes: { label: 'Volumes', icon: Layers, Content: VolumePanel },
  inspector: { label: 'Inspector', icon: SlidersHorizontal, Content: Inspector },
  presets: { label: 'Presets', icon: PawPrint, Content: PresetsPanel },
  hair: { label: 'Hair', icon: Scissors, Content: HairPanel },
  coats: { label: 'Coats', icon: Wheat, Content: CoatsPanel },
  look: { label: 'Look', icon: Palette, Content: LookPanel },
  scene: { label: 'Scene', icon: Sun, Content: ScenePanel },
  timeline: { label: 'Timeline', icon: Clapperboard, Content: Timeline, dockHeight: 130 },
  graph: { label: 'Graph', icon: Workflow, Content: GraphPanel, dockHeight: 270 },
  shot: { label: 'Shot checks', icon: ListChecks, Content: ShotChecks },
  maps: { label: 'Maps', icon: LayoutGrid, Content: MapsPanel },
  check: { label: 'Mesh check', icon: Stethoscope, Content: MeshCheckPanel },
};

export function PanelContent({ id }: { readonly id: SheetTab }): ReactElement {
  const { Content } = PANELS[id];
  return (
    <div key={id} className="panel-content">
      <Guarded>
        <Content />
      </Guarded>
    </div>
  );
}
