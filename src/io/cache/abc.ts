import { entryOf } from '../../core/base/collections';
import type { Vec3 } from '../../core/base/vec3';
import {
  Archive,
  GrowingSample,
  type AlembicObject,
  type CompoundProperty,
  type Metadata,
  type Property,
  type Sample,
  type ValueProperty,
} from '../alembic/archive';
import {
  emptyBox,
  type Box,
  type CacheObject,
  type CacheSettings,
  type CoatObject,
  type Faces,
  type FormatWriter,
} from './layout';
import type { ByteSink } from './sink';

type Header = Omit<ValueProperty, 'samples'>;
type Pod = Header['pod'];

const scalar = (name: string, pod: Pod, extent = 1, metadata?: Metadata): Header => ({
  name,
  kind: 'scalar',
  pod,
  extent,
  metadata,
});
const array = (name: string, pod: Pod, extent = 1, metadata?: Metadata): Header => ({
  name,
  kind: 'array',
  pod,
  extent,
  metadata,
});
const compound = (name: string, children: Property[], metadata?: Metadata): CompoundProperty => ({
  name,
  kind: 'compound',
  metadata,
  children,
});

/** A value for the whole object, or for each curve, vertex or corner. */
function parameter(
  name: string,
  pod: Pod,
  extent: number,
  geoScope: 'con' | 'uni' | 'vtx' | 'fvr',
  interpretation?: string,
): Header {
  const metadata = { arrayExtent: 1, geoScope, isGeomParam: 'true', podExtent: extent, podName: pod };
  return array(name, pod, extent, interpretation ? { ...metadata, interpretation } : metadata);
}

const POSITIONS = array('P', 'float32_t', 3, { geoScope: 'vtx', interpretation: 'point' });
const LINEAR_CURVES = Uint8Array.of(1, 0, 0, 0);
const TRANSLATE = 0x10;
const GROOM_VERSION = { groom_version_major: 1, groom_version_minor: 5 };

/** The properties of a coat that never change. Those that start with `groom_` are Unreal's. */
const CURVE_PROPERTIES = {
  counts: array('nVertices', 'int32_t'),
  widths: parameter('width', 'float32_t', 1, 'vtx'),
  uvs: parameter('uv', 'float32_t', 2, 'uni', 'vector'),
  ids: parameter('groom_id', 'int32_t', 1, 'uni'),
  groups: parameter('groom_group_id', 'int32_t', 1, 'uni'),
  guides: parameter('groom_guide', 'int32_t', 1, 'uni'),
  colors: parameter('groom_color', 'float32_t', 3, 'vtx', 'rgb'),
};

interface Coat {
  readonly positions: GrowingSample;
  readonly frames: Sample[];
  readonly growing: Map<Header, GrowingSample>;
  readonly fixed: Property[];
}

interface StoredMesh extends Pick<Coat, 'frames' | 'fixed'> {
  readonly normals: Header & { readonly samples: Sample[] };
  readonly anchor: Vec3;
}

function schemaObject(
  name: string,
  schema: string,
  properties: Property[],
  children: AlembicObject[] = [],
): AlembicObject {
  const isTransform = schema.includes('Xform');
  const holder = isTransform ? '.xform' : '.geom';
  const metadata: Metadata = isTransform ? { schema } : { schema, schemaBaseType: 'AbcGeom_GeomBase_v1' };
  return {
    name,
    metadata: { ...metadata, schemaObjTitle: `${schema}:${holder}` },
    properties: [compound(holder, properties, metadata)],
    children,
  };
}

/** Alembic's faces run clockwise. */
function reversed<List extends Int32Array | Uint32Array | Float32Array>(
  corners: List,
  counts: Int32Array,
  width = 1,
): List {
  const result = corners.slice() as List;
  let first = 0;
  for (const count of counts) {
    for (let i = 0; i < count * width; i++)
      result[first * width + i] = corners[(first + count - 1 - Math.floor(i / width)) * width + (i % width)];
    first += count;
  }
  return result;
}

function boxAround(objects: readonly (readonly [CacheObject, Vec3])[], frame: number): Box {
  return emptyBox().map((empty, k) => {
    const sides = objects.map(([{ boxes }, anchor]) => boxes[frame][k] + anchor[k % 3]);
    return k < 3 ? Math.min(empty, ...sides) : Math.max(empty, ...sides);
  }) as Box;
}

export function alembicWriter(sink: ByteSink, { time }: CacheSettings): FormatWriter {
  const archive = new Archive(sink);
  const coats = new Map<CoatObject, Coat>();
  const meshes = new Map<CacheObject, StoredMesh>();

  const constant = (header: Header, values: ArrayBufferView): ValueProperty => ({
    ...header,
    samples: [archive.sample(values)],
  });
  const timeless = (header: Header, values: ArrayBufferView): ValueProperty => ({
    ...constant(header, values),
    timeless: true,
  });
  const bounds = (name: string, boxes: readonly Box[]): ValueProperty => ({
    ...scalar(name, 'float64_t', 6, { interpretation: 'box' }),
    samples: boxes.map((box) => archive.sample(Float64Array.from(box))),
  });

  function transform(
    name: string,
    anchor: Vec3,
    children: AlembicObject[],
    more: Property[] = [],
  ): AlembicObject {
    const properties = [
      timeless(scalar('.inherits', 'bool_t'), Uint8Array.of(1)),
      timeless(scalar('.ops', 'uint8_t'), Uint8Array.of(TRANSLATE)),
      timeless(scalar('.vals', 'float64_t', 3), Float64Array.from(anchor)),
    ];
    if (anchor.some((value) => value !== 0))
      properties.push(timeless(scalar('isNotConstantIdentity', 'bool_t'), Uint8Array.of(1)));
    return schemaObject(name, 'AbcGeom_Xform_v3', [...properties, ...more], children);
  }

  function faceProperties({ counts, vertices, uvs }: Faces): Property[] {
    const faces = [
      constant(array('.faceIndices', 'int32_t'), reversed(vertices, counts)),
      constant(array('.faceCounts', 'int32_t'), counts),
    ];
    if (!uvs) return faces;
    const header = parameter('.vals', 'float32_t', 2, 'fvr', 'vector');
    const indexed = [
      constant(header, uvs.values),
      constant(array('.indices', 'uint32_t'), reversed(uvs.index, counts)),
    ];
    return [...faces, compound('uv', indexed, header.metadata)];
  }

  function curveProperties({ groupName }: CoatObject, growing: Coat['growing']): Property[] {
    const [counts, widths, uvs, ...unreal] = [...growing].map(([header, sample]) => ({
      ...header,
      samples: [sample.end()],
    }));
    const basis = constant(scalar('curveBasisAndType', 'uint8_t', 4), LINEAR_CURVES);
    const name = { ...parameter('groom_group_name', 'string', 1, 'con'), samples: [archive.text(groupName)] };
    return [
      counts,
      basis,
      widths,
      uvs,
      compound('.arbGeomParams', [{ ...uvs, name: 'groom_root_uv' }, ...unreal, name]),
    ];
  }

  /** Exporters differ in where they put the version, so it is in both places. */
  function versionProperties(): Property[] {
    const versions = (header: (name: string) => Header): Property[] =>
      Object.entries(GROOM_VERSION).map(([name, value]) => timeless(header(name), Int16Array.of(value)));
    return [
      compound(
        '.arbGeomParams',
        versions((name) => parameter(name, 'int16_t', 1, 'con')),
      ),
      compound(
        '.userProperties',
        versions((name) => scalar(name, 'int16_t')),
      ),
    ];
  }

  const shape = (
    name: string,
    schema: string,
    { boxes }: CacheObject,
    { frames, fixed }: Pick<Coat, 'frames' | 'fixed'>,
  ): AlembicObject =>
    schemaObject(name, schema, [bounds('.selfBnds', boxes), { ...POSITIONS, samples: frames }, ...fixed]);

  return {
    addCurves(object, { count, points, positions, fixed }) {
      const coat = entryOf(coats, object, () => ({
        positions: new GrowingSample(sink),
        frames: [],
        growing: new Map(),
        fixed: [],
      }));
      coat.positions.add(positions);
      if (!fixed) return;
      const add = (header: Header, values: ArrayBufferView): void =>
        entryOf(coat.growing, header, () => new GrowingSample(sink)).add(values);
      add(CURVE_PROPERTIES.counts, new Int32Array(count).fill(points));
      add(CURVE_PROPERTIES.widths, fixed.widths);
      add(CURVE_PROPERTIES.uvs, fixed.uvs);
      const ids = new Int32Array(count);
      for (let i = 0; i < count; i++) ids[i] = fixed.firstId + i;
      add(CURVE_PROPERTIES.ids, ids);
      add(CURVE_PROPERTIES.groups, new Int32Array(count).fill(object.group));
      add(CURVE_PROPERTIES.guides, new Int32Array(count).fill(Number(object.isGuides)));
      add(CURVE_PROPERTIES.colors, fixed.colors);
    },
    addMesh(object, { positions, normals: { values, perCorner }, faces }, anchor) {
      const mesh = entryOf(meshes, object, () => {
        const normals = {
          ...parameter('N', 'float32_t', 3, perCorner ? 'fvr' : 'vtx', 'normal'),
          samples: [],
        };
        return { frames: [], fixed: [...faceProperties(faces), normals], normals, anchor };
      });
      mesh.frames.push(archive.sample(positions));
      mesh.normals.samples.push(archive.sample(perCorner ? reversed(values, faces.counts, 3) : values));
    },
    endFrame() {
      for (const [object, coat] of coats) {
        if (coat.frames.push(coat.positions.end()) === 1)
          coat.fixed.push(...curveProperties(object, coat.growing));
      }
    },
    finish(count, anchor) {
      const curves = [...coats].map(([object, coat]) => shape(object.id, 'AbcGeom_Curve_v2', object, coat));
      const children = [...meshes].map(([object, mesh]) =>
        transform(object.id, mesh.anchor, [shape(`${object.id}Shape`, 'AbcGeom_PolyMesh_v1', object, mesh)]),
      );
      if (curves.length > 0 || children.length === 0)
        children.unshift(transform('groom', anchor, curves, versionProperties()));
      const objects = [
        ...[...coats.keys()].map((coat) => [coat, anchor] as const),
        ...[...meshes].map(([object, mesh]) => [object, mesh.anchor] as const),
      ];
      const boxes = Array.from({ length: count }, (_, frame) => boxAround(objects, frame));
      archive.close(
        {
          name: 'ABC',
          metadata: {
            _ai_AlembicVersion: 'Alembic 1.8.8',
            _ai_Application: 'Pelage',
            ...(time && { _ai_DCC_FPS: time.fps }),
          },
          properties: objects.length > 0 ? [bounds('.childBnds', boxes)] : [],
          children,
        },
        time && { count, start: time.firstFrame / time.fps, step: 1 / time.fps },
      );
    },
  };
}
