import { RedFormat, type BufferGeometry, type DataTexture, type Texture } from 'three';
import { shallow } from 'zustand/vanilla/shallow';
import type { Sheet } from '../../core/field/sheet';
import { maskParts } from '../../core/field/stamp';
import { OPEN_ROOM, type Preview } from '../../core/shells/preview';
import { FieldMaps } from '../field/field-maps';
import { FieldPass } from '../field/field-pass';
import type { LayerScene } from '../layer-scene';
import { textureOf, type Pictures } from '../model-textures';
import { Owner, ResourceMap } from '../owner';
import { dataTexture, tableTexture } from '../textures';
import { paintTint } from './fur-maps';
import { createShellMeshGeometry } from './geometry';
import { SpringClock } from './spring-clock';
import { SurfacePose } from './surface-pose';

/** What the skin and every groom's shells share of one mesh. */
export class ShellSurface extends Owner {
  readonly geometry: BufferGeometry;
  /** One for each material that has a picture. */
  readonly textures: readonly (Texture | undefined)[];
  readonly pose: SurfacePose;
  readonly clock: SpringClock;
  readonly uniforms;
  /** For each spring, the distance to the nearest thing worn. */
  private readonly room: DataTexture;
  private readonly rooms = new Map<string, Float32Array>();
  private readonly passes = this.own(new ResourceMap<Sheet, FieldPass>());
  private hidden: readonly string[] = [];

  constructor(
    readonly scene: LayerScene,
    readonly preview: Preview,
    pictures: Pictures,
    private readonly isSketch = false,
  ) {
    super();
    const { width, height, links, neighbours, growth } = preview.springs;
    this.geometry = this.own(createShellMeshGeometry(preview.shellMesh));
    this.textures = pictures.map((picture) => picture && this.own(textureOf(picture)));
    this.pose = this.own(new SurfacePose(scene.mesh, preview, this.geometry));
    this.clock = this.own(new SpringClock(this.pose.deformation));
    this.room = this.own(
      dataTexture(new Float32Array(width * height).fill(OPEN_ROOM), width, height, RedFormat),
    );
    this.uniforms = {
      uTint: { value: this.own(paintTint(scene.device, preview.atlas, this.textures)).texture },
      uLinks: { value: this.own(dataTexture(links, width, height)) },
      uNeighbours: { value: this.own(tableTexture(neighbours)) },
      uRestGrowth: { value: this.own(dataTexture(growth, width, height)) },
      uGrowth: { value: this.pose.growth },
      uTurns: { value: this.pose.turns },
      uDeformation: { value: this.pose.deformation },
      uAcceleration: { value: this.clock.acceleration },
      uRoom: { value: this.room },
    };
  }

  /** New maps for one groom's field. The sheet's points are on the GPU only once, however many grooms read them. */
  createMaps(sheet: Sheet): FieldMaps {
    const { device, space } = this.scene;
    const pass = this.passes.obtain(sheet, () => new FieldPass(device, sheet, space, this.isSketch));
    return new FieldMaps(device, sheet, space, true, pass);
  }

  /** Keeps shells within a distance of each spring's root, in stage space, until the key is given none. */
  press(key: string, room: Float32Array | undefined): void {
    if (room) this.rooms.set(key, room);
    else this.rooms.delete(key);
    const least = (this.room.image.data as Float32Array).fill(OPEN_ROOM);
    for (const each of this.rooms.values())
      each.forEach((distance, spring) => (least[spring] = Math.min(least[spring], distance)));
    this.room.needsUpdate = true;
  }

  /** Every pass draws the skin through the same list of triangles, so hidden ones are emptied there. */
  hideParts(names: readonly string[]): void {
    const { index } = this.geometry;
    if (!index || shallow(names, this.hidden)) return;
    this.hidden = names;
    const mask = maskParts(this.scene.mesh.parts, names);
    const { triangles, parts } = this.preview.shellMesh;
    index.array = triangles.map((vertex, corner) =>
      mask[parts[triangles[corner - (corner % 3)]]] ? 0 : vertex,
    );
    index.needsUpdate = true;
  }
}
