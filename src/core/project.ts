import type { Accessory } from './accessory/accessory';
import type { Groom } from './groom/groom';
import type { MapImage } from './image';
import type { Mesh } from './mesh/mesh';

/** Everything that a bake needs, and that a project file or an autosave holds. */
export interface Project {
  readonly groom: Groom;
  readonly mesh: Mesh;
  /** Imported maps, which `groom.baseMaps` refers to by name. */
  readonly images: readonly MapImage[];
  /** Hats, collars and garments. */
  readonly accessories?: readonly Accessory[];
}
