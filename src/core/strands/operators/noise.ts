import { mix } from '../../base/scalar';
import { Vector } from '../../base/vector';
import { EASE_IN } from '../../document/graph/parameters';
import { valueNoise } from '../../field/fill';
import { along, number, SEED, whole } from '../graph/node-type';
import { byteOf, scatter, wave } from '../hair';
import { lockSizeOf } from '../recipe';
import { defineOperator } from './definition';

const patch = new Float64Array(3);
const scratch = new Vector();

export const noise = defineOperator({
  label: 'Noise',
  help: 'Makes hair wander, from broad waves to frizz.',
  icon: 'M5 21l2-6-4-5 3-5M12 21l-1-7 3-5-3-6M18 21l2-5-2-4 4-5',
  params: {
    amount: along('Amount', 'How far hair turns from its path.', 0, 2, { value: 0.3, ramp: EASE_IN }),
    waves: number('Waves', 'Turns back and forth along a hair.', 0, 12, 1),
    together: whole('Together', 'At 0 each hair goes its own way; at 1 neighbours move as one.', 0, 1, {
      value: 0.5,
    }),
    size: number('Size', "Width of the patches that move together, in the look's clump size.", 0.1, 20, 2),
    seed: SEED,
  },
  glsl: 'Noise',

  compile: ({ amount, together, waves, size }, { look }) => ({
    amount,
    together,
    waves,
    frequency: 1 / (size * lockSizeOf(look)),
  }),
  cpu({ amount, together, waves, frequency, seed, ramp }) {
    const own = { amount: 0.5, phase: 0.5, drift: new Vector() };
    return {
      start(hair) {
        own.amount = hair.read(amount);
        if (own.amount === 0) return false;
        const bits = hair.random(seed);
        const shared = hair.read(together);
        valueNoise(hair.root.x * frequency, hair.root.y * frequency, hair.root.z * frequency, seed, patch);
        scatter(own.drift, bits)
          .scale(1 - shared)
          .add(scratch.load(patch, 0), shared * 3);
        own.phase = mix(byteOf(bits, 3), patch[0] + patch[1], shared);
        return true;
      },
      turn(hair) {
        const { x, y, z } = own.drift;
        const turns = hair.t * waves;
        const slow = wave(turns + own.phase) * 0.8;
        const quick = wave(turns * 1.7 - own.phase * 2) * 0.5;
        const { heading } = hair;
        const turn = own.amount * ramp[hair.point];
        hair.head(
          heading.x + (x * 0.6 + y * slow - z * quick) * turn,
          heading.y + (y * 0.6 + z * slow - x * quick) * turn,
          heading.z + (z * 0.6 + x * slow - y * quick) * turn,
        );
      },
    };
  },
});
