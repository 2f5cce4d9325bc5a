import { useEffect, useState, type ReactElement } from 'react';
import { formatCount } from '../../../core/base/formats';
import type { StrandChoice } from '../../../core/document/export/strand-export';
import { STRAND_LIMITS } from '../../../core/document/graph/limits';
import { shownGrooms } from '../../../core/document/project';
import { derive, type Outcome } from '../../../state/derived/derive';
import { useDocument } from '../../../state/document';
import type { Jobs } from '../../../state/ports/platform';
import { changeExportSettings } from '../../../state/settings';
import { NumberField } from '../../controls/number-field';
import { Note } from '../../controls/row';
import { useServices } from '../../services';
import { useSettings } from '../../use-document';

type Tab = 'ship' | 'strands' | 'caches';
export type Counted = Omit<Outcome<unknown, Jobs['countGrooms']['result']>, 'inputs'>;

/** What the shown grooms grow with a tab's settings, as last counted. */
export function useGroomCounts(tab: Tab): Counted {
  const { platform } = useServices();
  const [counted, setCounted] = useState<Counted>({});
  useEffect(() => {
    const { store, dispose } = derive({
      watch: [useDocument],
      inputs: () => useDocument.getState().project ?? undefined,
      policy: 'finish',
      quiet: true,
      run: (project, task) =>
        platform.run('countGrooms', [shownGrooms(project), project.settings[tab]], task),
    });
    store.subscribe(({ outcome }) => outcome && setCounted(outcome));
    return dispose;
  }, [platform, tab]);
  return counted;
}

export function GrownField({ tab, result }: Counted & { readonly tab: Tab }): ReactElement {
  const { grown } = useSettings()[tab];
  const own = result?.own.grown;
  return (
    <NumberField
      label="Count"
      help="How many grow. The grooms and their coats keep their proportions."
      integer
      min={1}
      step={1000}
      mixed={!grown && !own}
      placeholder={result ? 'None' : 'Counting…'}
      value={grown ?? own ?? 0}
      defaultValue={own}
      // A value that equals the graphs' goes on following them.
      onChange={(value) =>
        changeExportSettings(tab, { grown: value === own ? undefined : Math.min(value, STRAND_LIMITS.count) })
      }
    />
  );
}

/** Rows of a description list. */
export function CoatRows({ result, guidesOnly }: Counted & StrandChoice): ReactElement[] | undefined {
  return result?.coats.map((name, coat) => {
    const own = result.branches.filter((branch) => branch.coat === coat);
    const curves = own.reduce((sum, { count, proxies }) => sum + (guidesOnly ? proxies : count), 0);
    return (
      <div key={name}>
        <dt className="ellipsis">{name}</dt>
        <dd className="muted">
          {result.exact && !guidesOnly ? '' : 'about '}
          {formatCount(curves)} curves
        </dd>
      </div>
    );
  });
}

export function CountProblems({ result, problem }: Counted): ReactElement[] {
  const bald =
    result?.coats.length === 0 ? 'No hair grows, because no Distribute node reaches an Output.' : undefined;
  return [problem, bald, ...(result?.problems ?? [])].flatMap((text) =>
    text
      ? [
          <Note key={text} tone="warning">
            {text}
          </Note>,
        ]
      : [],
  );
}
