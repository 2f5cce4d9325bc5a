import type { ReactElement } from 'react';
import { countOf } from '../../core/base/formats';
import type { SceneSettings } from '../../core/document/scene';
import { useCards, type CardLevel } from '../../state/cards';
import { showFileDialog } from '../../state/files/dialogs';
import { changeScene, useView } from '../../state/view';
import { CardFields } from '../card-fields';
import { Button } from '../controls/button';
import { Note } from '../controls/row';
import { Segmented } from '../controls/segmented';
import { Switch } from '../controls/switch';
import { useSettings } from '../use-document';

const percent = (share: number): string => `${(share * 100).toFixed(share < 0.1 ? 1 : 0)}%`;

function Figures({ cards, triangles, outline, scalpShowing }: CardLevel): ReactElement {
  const { opaque } = useSettings().cards;
  return (
    <p role="status">
      <strong>{countOf(triangles, 'triangle')}</strong> in {countOf(cards, opaque ? 'tuft' : 'card')}
      {'. '}
      <span className="muted">
        {opaque
          ? 'Ship adds the short fur between them.'
          : `Outline match ${percent(outline)}, bare scalp ${percent(scalpShowing)}`}
      </span>
    </p>
  );
}

/** The settings and figures of the Cards view. */
export default function CardsPanel(): ReactElement {
  const { levels, problem } = useCards();
  const view = useView(({ scene }) => scene.cards);
  const change = (part: Partial<SceneSettings['cards']>): void =>
    changeScene({ cards: { ...view, ...part } });
  const level = Math.min(view.level, levels.length - 1);
  return (
    <section className="cards-panel floating" data-split={view.besideStrands || undefined} aria-label="Cards">
      {problem && <Note tone="warning">{problem}</Note>}
      {level >= 0 && <Figures {...levels[level]} />}
      <CardFields bare />
      {levels.length > 1 && (
        <Segmented
          bare
          label="Detail"
          value={String(level)}
          options={levels.map((_, i) => ({ id: String(i), label: i > 0 ? `1/${2 ** i}` : 'Full' }))}
          onChange={(id) => change({ level: Number(id) })}
        />
      )}
      <Switch
        label="Strands on the left"
        value={view.besideStrands}
        onChange={(besideStrands) => change({ besideStrands })}
      />
      <Button onPress={() => showFileDialog({ kind: 'export' })}>Export…</Button>
    </section>
  );
}
