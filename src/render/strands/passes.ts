import type { RawShaderMaterial } from 'three';
import { SIM_STRAND_POINTS } from '../../core/sim/hair/sim-strands';
import { HOLD, NO_ROOM } from '../../core/sim/smash/leaders';
import { POINT_TEXELS } from '../../core/sim/smash/preview-smash';
import { MOST_PULL, TURN_REACH } from '../../core/strands/guided/blend';
import { materialOf, type Program } from '../first-programs';
import { glslFloat, type Uniforms } from '../program';

/** The stretches of a sim strand. */
export const SPANS = SIM_STRAND_POINTS - 1;

const SMASH = { HOLD: glslFloat(HOLD), POINT_TEXELS, NO_ROOM: `(${NO_ROOM})` };

/** The passes over a set's points, listed so that they can be compiled before they are wanted. */
export const STRAND_PASSES = {
  blend: [
    'screen/cover',
    'strands/blend-guides',
    { TURN_REACH: glslFloat(TURN_REACH), MOST_PULL: glslFloat(MOST_PULL) },
  ],
  unpack: ['screen/cover', 'strands/unpack'],
  followLeaders: ['screen/cover', 'smash/follow', SMASH],
  storePoint: ['screen/cover', 'smash/store', SMASH],
  followSimStrands: ['screen/cover', 'strands/follow-sim-strands', { SPANS }],
} satisfies Record<string, Program>;

export const createPass = (name: keyof typeof STRAND_PASSES, uniforms: Uniforms): RawShaderMaterial =>
  materialOf(STRAND_PASSES[name], uniforms);
