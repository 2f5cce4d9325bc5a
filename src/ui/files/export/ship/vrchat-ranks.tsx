import type { ReactElement } from 'react';
import { formatCount } from '../../../../core/base/formats';
import { VRCHAT_RANKS, vrchatRank } from '../../../../core/document/export/vrchat-ranks';

interface RanksProps {
  readonly platform: keyof typeof VRCHAT_RANKS;
  readonly triangles: number;
}

/** A platform's ranks with their limits, and the one that so many triangles reach. */
export function VrchatRanks({ platform, triangles }: RanksProps): ReactElement {
  const limits = Object.entries<number>(VRCHAT_RANKS[platform]);
  const ranks = [
    ...limits.map(([rank, most]) => [rank, formatCount(most)]),
    [vrchatRank(Infinity, platform), 'beyond'],
  ];
  return (
    <div className="row ship-ranks">
      <span className="row-label">{platform} rank</span>
      <ol aria-label={`VRChat's ranks on ${platform}`}>
        {ranks.map(([rank, limit]) => (
          <li key={rank} data-rank={rank} aria-current={rank === vrchatRank(triangles, platform)}>
            {rank} <span>{limit}</span>
          </li>
        ))}
      </ol>
    </div>
  );
}
