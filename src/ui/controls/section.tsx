import { ChevronRight } from 'lucide-react';
import { useState, type ReactElement, type ReactNode } from 'react';
import { Button } from 'react-aria-components';

interface SectionProps {
  readonly title: string;
  /** Whether it starts folded. */
  readonly folded?: boolean;
  /** A few words on what is inside, shown while it is folded. */
  readonly summary?: string;
  readonly actions?: ReactNode;
  readonly children: ReactNode;
}

// By title, so that a section stays as the artist left it from one volume to the next.
const leftOpen = new Map<string, boolean>();

export function Section({ title, folded = false, summary, actions, children }: SectionProps): ReactElement {
  const [chosen, setChosen] = useState(leftOpen.get(title));
  const open = chosen ?? !folded;
  const toggle = (): void => {
    leftOpen.set(title, !open);
    setChosen(!open);
  };
  return (
    <div className="section" role="group" aria-label={title}>
      <div className="section-header">
        <Button className="section-toggle" aria-expanded={open} onPress={toggle}>
          <ChevronRight aria-hidden />
          {title}
          {!open && summary && <span className="section-summary ellipsis">{summary}</span>}
        </Button>
        {actions}
      </div>
      {open && <div className="section-body">{children}</div>}
    </div>
  );
}
