import { hash } from '../../base/hash';
import { mix, smoothstep } from '../../base/scalar';
import { Vector } from '../../base/vector';
import { STRAND_LIMITS } from '../../document/graph/limits';
import { GATHER } from '../../document/graph/parameters';
import { fixed } from '../driven';
import { along, number, SEED, whole, STRANDS } from '../graph/node-type';
import { byteOf } from '../hair';
import { lockSizeOf, spacingOf } from '../recipe';
import { defineOperator } from './definition';

const aim = new Vector();

export const clump = defineOperator({
  label: 'Clump',
  help: 'Gathers hair into locks and keeps its length. Stack a smaller one for locks within locks.',
  icon: 'M4 21c0-8 6-10 8-18c2 8 8 10 8 18M12 21V3',
  inputs: { attractors: { ...STRANDS, label: 'Attractors' } },
  params: {
    amount: along('Amount', 'How far hair closes on the middle of its lock.', 0, 1, {
      value: 0.7,
      ramp: GATHER,
    }),
    size: number('Size', "Multiplies the look's clump size. Linked attractors replace it.", 0.1, 10, 1),
    variation: whole('Variation', 'How much looser some locks and hairs are.', 0, 1, { value: 0.2 }),
    seed: SEED,
  },
  glsl: 'Clump',

  rampAt: 'points',
  compile({ amount, size, variation }, { look, before, linked, seed }) {
    const count = Math.min(
      STRAND_LIMITS.attractors,
      Math.ceil(before.scalp.area / (size * lockSizeOf(look)) ** 2),
    );
    const source = before.source.evenly ?? before.source;
    const attractors = linked ?? { ...before, source, seed, count, density: fixed(1), variation: fixed(0) };
    const wet = (dry: number): number => mix(dry, 1, look.wetness * 0.85);
    return {
      attractors,
      amount: { channel: amount.channel, low: wet(amount.low), value: wet(amount.value) },
      variation,
      spacing: spacingOf(attractors),
      segments: attractors.points - 1,
      // Neighbours with different guides may go quite different ways.
      letGo: before.guided ? 5 * Math.max(spacingOf(attractors), before.guided.roots.spacing) : 1e9,
    };
  },
  cpu({ amount, variation, spacing, segments, letGo, seed, ramp }, attraction) {
    if (!attraction?.ids.length) return { start: () => false };
    const { links, lengths, ids, positions } = attraction;
    // Where the strand would be without this operator, and where it is with it.
    const [free, gathered] = [new Vector(), new Vector()];
    // `rate` is the attractor's segments for each unit of length.
    const own = { amount: 0.5, first: 0, rate: 0.5 };
    return {
      start(hair) {
        const link = links[hair.index];
        hair.lock = hash(ids[link] ^ seed) | 0;
        const chance = byteOf(hair.random(seed), 0);
        const loose = hair.read(variation) * (byteOf(hair.lock, 3) * 0.5 + chance * chance * chance);
        // Hair that is short beside the width of a lock cannot reach its middle, nor follow a much shorter hair.
        const reach =
          smoothstep(0.1, 1, hair.length / spacing) * smoothstep(0.1, 0.4, lengths[link] / hair.length);
        own.amount = hair.read(amount) * Math.max(0, 1 - loose) * reach;
        own.first = link * (segments + 1);
        own.rate = segments / Math.max(lengths[link], 1e-9);
        free.copy(hair.root);
        gathered.copy(hair.root);
        return own.amount !== 0;
      },
      turn(hair) {
        const place = hair.reach * own.rate;
        const segment = Math.min(Math.floor(place), segments - 1);
        const at = (own.first + segment) * 3;
        // Written out by axis, which takes half the time of a chain of vectors.
        const { heading, pushed, step } = hair;
        const along = place - segment;
        const freeX = (free.x += heading.x * step);
        const freeY = (free.y += heading.y * step);
        const freeZ = (free.z += heading.z * step);
        const x = positions[at] * (1 - along) + positions[at + 3] * along - pushed.x;
        const y = positions[at + 1] * (1 - along) + positions[at + 4] * along - pushed.y;
        const z = positions[at + 2] * (1 - along) + positions[at + 5] * along - pushed.z;
        let share = Math.min(1, own.amount * ramp[hair.point]);
        if (letGo < 1e9)
          share *= 1 - smoothstep(0.4 * letGo, letGo, aim.set(x, y, z).subtract(free).length());
        // A hair that has fallen behind its aim keeps some of its own way, or it would kink.
        const pull = 1 / step;
        hair.head(
          heading.x * 0.05 + (x * share + freeX * (1 - share) - gathered.x) * pull,
          heading.y * 0.05 + (y * share + freeY * (1 - share) - gathered.y) * pull,
          heading.z * 0.05 + (z * share + freeZ * (1 - share) - gathered.z) * pull,
        );
        gathered.add(heading, step);
      },
    };
  },
});
