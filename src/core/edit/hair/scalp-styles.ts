// Hairstyles for the scalp. Places and lengths are in the millimetres of find-human-head.ts.
import { mix, smoothstep } from '../../base/scalar';
import { add, alongSurface, distance, lerp, normalize, scale, subtract, type Vec3 } from '../../base/vec3';
import { rampAt, type Ramp } from '../../document/graph/parameters';
import type { Groom } from '../../document/groom';
import { guideThrough, type Guide } from '../../document/guides';
import { drape, type Drape } from './drape';
import { tieAt, withCoils } from './edit-hair-graph';
import type { HumanHead } from './find-human-head';
import { createHairGroom, type HairPlan } from './hair-groom';
import { createBarePatch } from './scalp-volume';
import type { Skin } from './skin';

/** The hairline's height, by degrees round from the face: the brow, the temple, the sideburn, the ear and the nape. */
// prettier-ignore
const HAIRLINE: Ramp = [[0, 63], [24, 62], [40, 60], [50, 44], [60, 20], [72, 2], [80, -14], [86, -4], [92, 17], [103, 18], [110, 2], [118, -32], [140, -60], [180, -68]];
const [MIDDLE, CROWN]: readonly Vec3[] = [
  [0, 15, 0],
  [8, 98, -52],
];

/** Skin in about `count` even directions from a point inside the head, where `isWanted` takes the place that it has. */
export function scatterRound(
  head: HumanHead,
  from: Vec3,
  count: number,
  isWanted: (place: Vec3) => boolean,
): Vec3[] {
  return Array.from({ length: count }, (_, i): Vec3 => {
    const y = 1 - (2 * i + 1) / count;
    return [Math.sqrt(1 - y * y) * Math.cos(i * 2.399963), y, Math.sqrt(1 - y * y) * Math.sin(i * 2.399963)];
  })
    .map((way) => head.cast(add(from, scale(way, 135)), from))
    .filter((point) => point !== undefined)
    .filter((point) => isWanted(head.fromMesh(point)));
}

function isScalp([x, y, z]: Vec3): boolean {
  const degrees = (Math.atan2(Math.abs(x) / 76, z / 98) * 180) / Math.PI;
  const isEar = Math.abs(x) > 76 && y < 20;
  return y > rampAt(HAIRLINE, degrees) && !isEar;
}

/** Points on the rims of the ears, which the soft hairline would reach. They stand clear of the skull behind them. */
function findEars(head: HumanHead): Vec3[] {
  const ears: Vec3[] = [];
  for (const side of [-1, 1])
    for (let y = -35; y <= 40; y += 4)
      for (let z = -50; z <= 20; z += 4) {
        const ends: Vec3[] = [
          [side * 130, y, z],
          [side * 40, y, z],
        ];
        const [outer, inner] = [head.cast(ends[0], ends[1]), head.cast(ends[1], ends[0])];
        if (outer && inner && distance(outer, inner) > 4 * head.mm) ears.push(outer);
      }
  return ears;
}

/** Away from a parting at `side` from the middle, and behind that, away from the crown. */
function partedFlow([x, y, z]: Vec3, side: number): Vec3 {
  const aside: Vec3 = [Math.sign(x - side), 0, -0.1 - 0.5 * smoothstep(20, 75, z)];
  return lerp(normalize(subtract([x, y, z], [side, CROWN[1], CROWN[2] + 8])), aside, smoothstep(-65, -30, z));
}

type Lay = (place: Vec3) => Pick<Drape, 'heading' | 'length' | 'gap' | 'fall'> & {
  readonly isCutAt?: (place: Vec3) => boolean;
  readonly isFringe?: boolean;
};

function styled(
  head: HumanHead,
  skin: Skin,
  guideAt: (root: Vec3) => Guide,
  plan: Partial<HairPlan> = {},
): Groom {
  const guides = scatterRound(head, MIDDLE, 1150, isScalp).map(guideAt);
  const scalp = scatterRound(head, MIDDLE, 5000, isScalp);
  const groom = createHairGroom({ guides, scalp, mm: head.mm, down: head.wayOf([0, -1, 0]), ...plan }, skin);
  const ears = findEars(head);
  return ears.length > 0
    ? { ...groom, volumes: [...groom.volumes, createBarePatch('Ears', ears, 6 * head.mm, skin.unit)] }
    : groom;
}

function laid(head: HumanHead, skin: Skin, lay: Lay, plan: Partial<HairPlan> = {}): Groom {
  const { mm, wayOf, fromMesh } = head;
  const aside = (point: Vec3): Vec3 | undefined => {
    const [x, y, z] = fromMesh(point);
    // Hair parts at the shoulders, and does not spread over them.
    if (y < -75 && y > -230 && Math.abs(x) > 45)
      return wayOf([
        z < 5 ? -0.25 * Math.sign(x) : 0,
        0,
        0.4 * Math.sign(z - 5) * (1 - smoothstep(-140, -200, y)),
      ]);
    return z > 28 && y < 70 && y > -130 && Math.abs(x) < 84
      ? wayOf([Math.sign(x) * 0.7, 0, -0.9 * smoothstep(28, 70, z)])
      : undefined;
  };
  const guideAt = (root: Vec3): Guide => {
    const { heading, length, gap, fall, isCutAt, isFringe } = lay(fromMesh(root));
    const { normal } = skin.nearest(root);
    return drape(skin, {
      ...{
        root,
        down: wayOf([0, -1, 0]),
        points: plan.points ?? 24,
        length: length * mm,
        gap: gap * mm,
        fall: fall * mm,
      },
      heading: add(normalize(alongSurface(wayOf(heading), normal)), scale(normal, 0.45)),
      nudge: isFringe ? undefined : aside,
      isCutAt: isCutAt && ((point) => isCutAt(fromMesh(point))),
    });
  };
  return styled(head, skin, guideAt, plan);
}

/** Hair from higher on the head lies over the rest. */
const layered = ([, y]: Vec3): number => mix(3, 13, smoothstep(-40, 105, y));

function parted(
  head: HumanHead,
  skin: Skin,
  side: number,
  front: number,
  lay: Lay,
  plan?: Partial<HairPlan>,
): Groom {
  const parting = Array.from({ length: 14 }, (_, i) => mix(front, CROWN[2] + 8, i / 13))
    .map((z) => head.cast([side, 170, z], [side, 0, z]))
    .filter((point) => point !== undefined);
  return { ...laid(head, skin, lay, plan), ...(parting.length > 1 && { partings: [parting] }) };
}

function tied(head: HumanHead, skin: Skin, kind: 'tie' | 'braid', height: number): Groom {
  const lay: Lay = (place) => ({
    heading: [place[0] / 200, -0.3, -1],
    length: 330 + 1.25 * Math.hypot(...subtract(place, [0, height, -98])),
    gap: layered(place),
    fall: 35,
  });
  const { graph, ...groom } = laid(head, skin, lay);
  const { point, normal } = skin.nearest(
    head.cast([0, height, -170], [0, height, 0]) ?? head.toMesh([0, height, -98]),
  );
  const radius = 13 * head.mm;
  return {
    ...groom,
    graph:
      graph && tieAt(graph, kind, { center: add(point, scale(normal, radius)), outward: normal }, radius),
  };
}

export const SCALP_STYLES = {
  short: (head, skin) =>
    laid(
      head,
      skin,
      (place) => ({
        heading: lerp(
          add(normalize(subtract(place, CROWN)), [
            0,
            -0.5 * (1 - smoothstep(40, 85, place[1])),
            -0.4 * (1 - smoothstep(40, 85, place[1])),
          ]),
          [-1, 0.5, -0.1],
          smoothstep(25, 70, place[2]) * smoothstep(45, 62, place[1]),
        ),
        ...{
          length: mix(13, 42, smoothstep(10, 92, place[1])),
          gap: mix(3, 15, smoothstep(20, 95, place[1])),
          fall: 140,
          isFringe: true,
        },
      }),
      { points: 8, count: 70_000, base: { scraggle: 0.3, clumping: 0.45 } },
    ),
  bob: (head, skin) =>
    parted(
      head,
      skin,
      24,
      88,
      (place) => ({
        ...{ heading: partedFlow(place, 24), length: 330, gap: layered(place), fall: 32 },
        isCutAt: ([, y, z]) => y < -98 - 0.12 * z,
      }),
      { points: 20 },
    ),
  long: (head, skin) =>
    parted(
      head,
      skin,
      0,
      48,
      (place) => {
        const [x, y, z] = place;
        if (z > 44 + 0.35 * Math.abs(x) && y > 52)
          return {
            heading: [x / 90, -0.3, 1],
            length: 130,
            gap: mix(4, 11, smoothstep(60, 95, y)),
            fall: 22,
            isFringe: true,
            isCutAt: (at) => at[1] < 23 - 0.004 * at[0] ** 2,
          };
        return {
          heading: partedFlow(place, 0),
          length: 400 + 1.1 * y,
          gap: layered(place),
          fall: 32,
          isCutAt: (at) => at[1] < -285,
        };
      },
      { points: 28 },
    ),
  ponytail: (head, skin) => tied(head, skin, 'tie', 38),
  braid: (head, skin) => tied(head, skin, 'braid', -12),
  afro(head, skin) {
    const middle = head.toMesh([0, -5, 5]);
    const lengthAt = ([, y]: Vec3): number => mix(70, 165, smoothstep(-55, 55, y)) * head.mm;
    const guideAt = (root: Vec3): Guide =>
      guideThrough(
        [0, 1, 2, 3, 4, 5, 6, 7].map((i) =>
          add(root, scale(normalize(subtract(root, middle)), (lengthAt(head.fromMesh(root)) * i) / 7)),
        ),
      );
    const base = {
      curl: 0.8,
      scraggle: 0.55,
      clumping: 0.4,
      inclination: 0,
      rootColor: '#1a1310',
      tipColor: '#2b1e17',
    };
    const { graph, ...groom } = styled(head, skin, guideAt, { count: 36_000, width: 0.17, base });
    return {
      ...groom,
      graph: graph && withCoils(graph, 19 * head.mm, groom.maxLength),
      look: { ...groom.look, sheen: 0.35 },
    };
  },
} satisfies Record<string, (head: HumanHead, skin: Skin) => Groom>;
