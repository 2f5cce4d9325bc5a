import { CircleAlert, Info, TriangleAlert, X } from 'lucide-react';
import { useEffect, useState, type ReactElement } from 'react';
import { dismissNotice, useActivity, type Notice } from '../../state/activity';
import { Button, IconButton } from '../controls/button';

const ICONS = { info: Info, warning: TriangleAlert, error: CircleAlert };
const READING_TIME = 7000;

function NoticeCard({ notice: { id, tone, message, action } }: { readonly notice: Notice }): ReactElement {
  const [held, setHeld] = useState(false);
  // Only plain news leaves by itself.
  useEffect(() => {
    if (tone !== 'info' || held) return;
    const timer = setTimeout(() => dismissNotice(id), READING_TIME * (action ? 3 : 1));
    return () => clearTimeout(timer);
  }, [id, tone, action, held]);

  const Icon = ICONS[tone];
  const act = (): void => {
    dismissNotice(id);
    action?.run();
  };
  return (
    <div
      className="notice floating"
      data-tone={tone}
      role={tone === 'error' ? 'alert' : 'status'}
      onPointerEnter={() => setHeld(true)}
      onPointerLeave={() => setHeld(false)}
      onFocus={() => setHeld(true)}
    >
      <Icon aria-hidden />
      <div className="notice-body">
        <p>{message}</p>
        {action && <Button onPress={act}>{action.label}</Button>}
      </div>
      <IconButton icon={X} label="Dismiss" onPress={() => dismissNotice(id)} />
    </div>
  );
}

export function Notices(): ReactElement {
  const notices = useActivity((activity) => activity.notices);
  return (
    // The attribute keeps notices readable and in reach while a dialog is open.
    <div className="notices" aria-live="polite" data-react-aria-top-layer>
      {notices.toReversed().map((notice) => (
        <NoticeCard key={notice.id} notice={notice} />
      ))}
    </div>
  );
}
