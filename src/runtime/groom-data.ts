import { BufferAttribute, InstancedBufferGeometry, type Matrix4, type Texture } from 'three';
import type { Vec3 } from '../core/base/vec3';
import type {
  FurPiece,
  ShippedGroom,
  SPRING_ACCESSORS,
  SURFACE_ACCESSORS,
} from '../core/document/export/fur-extension';
import { surfaceArea } from '../core/geometry/mesh/measure';
import { FIN, scatterFins } from '../core/shells/fins';
import { OPEN_ROOM } from '../core/shells/preview';
import { SPRING_SHEET_WIDTH } from '../core/shells/springs';
import { FIN_BATCH } from '../render/defines';
import type { Resource } from '../render/owner';
import type { Uniforms } from '../render/shader-library';
import { createFinGeometry } from '../render/shells/fin-geometry';
import { HairTextures } from '../render/shells/hair-textures';
import { dataTexture, tableTexture } from '../render/textures';
import { createLookUniforms, setLook } from '../render/uniforms';

type Table<Widths> = Record<keyof Widths, Float32Array> & { readonly count: number };

export type ReadPiece = Omit<FurPiece, 'vertices'> & { readonly vertices: Float32Array };

/** A groom of the extension, with its accessors and textures read. */
export interface ReadGroom extends Pick<ShippedGroom, 'name' | 'maxLength' | 'look' | 'dynamics'> {
  readonly springs: Table<typeof SPRING_ACCESSORS>;
  readonly surface: Table<typeof SURFACE_ACCESSORS>;
  readonly fine: Float32Array;
  readonly coarse: Float32Array;
  readonly pieces: readonly ReadPiece[];
  readonly tipMap: Texture;
  readonly rootMap: Texture;
  readonly matrix: Matrix4;
  readonly up: Vec3;
  readonly clearance: number;
}

/** The area of an ordinary animal in stage space. A groom that covers less gets fewer fins. */
const USUAL_AREA = 0.6;

/** Takes `width` numbers an entry, and gives `stride`. */
function widen(
  values: Float32Array,
  width: number,
  stride: number,
  count = values.length / width,
): Float32Array {
  const wide = new Float32Array(count * stride);
  values.forEach((value, at) => (wide[Math.floor(at / width) * stride + (at % width)] = value));
  return wide;
}

/** As `Springs` has them: where each spring's neighbours start and how many they are, and then the neighbours. */
function linkSprings({ springs, surface, fine }: ReadGroom): [links: Float32Array, neighbours: Float32Array] {
  const linked = Array.from({ length: springs.count }, () => new Set<number>());
  fine.forEach((vertex, corner) => {
    const [own, next] = [surface.spring[vertex], surface.spring[fine[corner + (corner % 3 === 2 ? -2 : 1)]]];
    linked[own].add(next);
    linked[next].add(own);
  });
  const neighbours: number[] = [];
  const links = linked.flatMap((around) => [neighbours.push(...around) - around.size, around.size]);
  return [Float32Array.from(links), Float32Array.from(neighbours)];
}

/** What every animal that wears a groom shares. It leaves the GPU with the last of them, and returns with the next. */
export class GroomData {
  readonly pieces: readonly ReadPiece[];
  /** The height of a sheet of its springs. */
  readonly rows: number;
  readonly uniforms: Uniforms;
  readonly lockSize: number;
  /** The usual length of an edge. */
  readonly edge: number;
  /** Its indices are the fine triangles, then the coarse ones. */
  readonly shells = new InstancedBufferGeometry();
  readonly fins = createFinGeometry();
  readonly finBatches: number;
  private readonly resources: Resource[];
  private users = 0;

  constructor(readonly read: ReadGroom) {
    const { springs, surface, fine, coarse, tipMap, rootMap } = read;
    this.pieces = read.pieces;
    this.rows = Math.ceil(springs.count / SPRING_SHEET_WIDTH);
    const positions = new Float32Array(surface.count * 3).map(
      (_, at) => springs.positions[surface.spring[Math.floor(at / 3)] * 3 + (at % 3)],
    );
    const triangles = Uint32Array.from(fine);
    this.shells.setAttribute('position', new BufferAttribute(positions, 3)).setIndex([...fine, ...coarse]);
    for (const name of ['spring', 'uvs', 'pattern', 'tangent'] as const)
      this.shells.setAttribute(
        name,
        new BufferAttribute(surface[name], surface[name].length / surface.count),
      );
    const area = surfaceArea({ positions: Float64Array.from(positions), triangles });
    this.edge = Math.sqrt((6 * area) / fine.length);
    const fins = scatterFins({
      positions,
      triangles,
      springs: surface.spring,
      uvs: widen(surface.uvs, 2, 4),
    });
    this.finBatches = (fins.length / FIN.size / FIN_BATCH) * Math.min(1, area / USUAL_AREA);
    // A card's own corners say nothing of where it stands.
    this.shells.computeBoundingBox();
    this.fins.boundingBox = this.shells.boundingBox;

    const hair = new HairTextures();
    hair.update(read.look);
    this.resources = [
      this.shells,
      this.fins,
      hair.uniforms.uHairs.value,
      hair.uniforms.uLocks.value,
      tipMap,
      rootMap,
    ];
    const keep = (texture: Texture): { value: Texture } => ({
      value: (this.resources.push(texture), texture),
    });
    const sheet = (values: Float32Array): { value: Texture } =>
      keep(
        dataTexture(
          widen(values, values.length / springs.count, 4, this.rows * SPRING_SHEET_WIDTH),
          SPRING_SHEET_WIDTH,
          this.rows,
        ),
      );
    const maps = [springs.field0, springs.field1, springs.field2, springs.field3, springs.field4].map(sheet);
    const [links, neighbours] = linkSprings(read);
    const look = createLookUniforms();
    setLook(look, read, 1);
    this.lockSize = look.uLockSize.value;
    this.uniforms = {
      ...look,
      ...hair.uniforms,
      uTipMap: { value: tipMap },
      uRootMap: { value: rootMap },
      uMapSize: { value: (tipMap.image as ImageBitmap).width },
      uPositions: sheet(springs.positions),
      uRestGrowth: sheet(springs.growth),
      uAnchors: sheet(springs.anchors),
      uShares: sheet(springs.shares),
      uLinks: sheet(links),
      uFins: keep(tableTexture(fins)),
      uNeighbours: keep(tableTexture(neighbours)),
      uSpringMaps: { value: maps.map(({ value }) => value) },
      uRootColors: maps[3],
      uTipColors: maps[4],
      uRoom: sheet(new Float32Array(springs.count).fill(OPEN_ROOM)),
    };
  }

  /** Call `dispose` on what it gives when the animal goes. */
  use(): Resource {
    this.users++;
    return { dispose: () => void (--this.users === 0 && this.resources.forEach((each) => each.dispose())) };
  }
}
