import { findCommand } from '../../state/commands';
import { useLayout } from '../../state/layout';
import { applyTyping, TEXT_FIELD } from '../controls/typing';

const OVERLAY = '.dialog-backdrop, .popover';
const NAME_BOX = '.list-rename';
/** Controls that Space presses. */
const PRESSABLE = 'button, input, a, [role=tab]';

/** The search's code may still be on its way, and what is typed meanwhile is kept for it. */
function typeAhead(event: KeyboardEvent): boolean {
  const { search } = useLayout.getState();
  if (search === null || document.activeElement?.matches(TEXT_FIELD)) return false;
  if (event.ctrlKey || event.metaKey) return false;
  const edited = { Escape: null, Backspace: search.slice(0, -1) }[event.key];
  useLayout.setState({
    search: edited === undefined ? search + (event.key.length === 1 ? event.key : '') : edited,
  });
  event.preventDefault();
  return true;
}

function onKeyDown(event: KeyboardEvent): void {
  // A name that is being typed takes the keys, even those that come before its box has the focus.
  const naming = document.querySelector<HTMLElement>(NAME_BOX);
  naming?.focus();
  if (typeAhead(event)) return;
  const command = event.isComposing ? undefined : findCommand(event);
  if (!command || !(event.target instanceof Element)) return;
  if (!command.whileTyping) {
    if (naming || event.target.matches(TEXT_FIELD) || document.querySelector(OVERLAY)) return;
    if (event.key === ' ' && event.target.closest(PRESSABLE) && !event.target.contains(clicked)) return;
  }
  event.preventDefault();
  // Escape goes on, to close a tooltip too.
  if (event.key !== 'Escape') event.stopPropagation();
  if (command.whileTyping) applyTyping();
  if (command.repeats || !event.repeat) command.run();
}

// A click leaves focus on its button, where Space must still play and pause rather than press it again.
let clicked: Node | null = null;

function notePress({ target }: PointerEvent): void {
  clicked = target as Node;
  // What was typed applies before the press can change the selection.
  applyTyping(clicked);
}

function noteKey({ key }: KeyboardEvent): void {
  if (key === 'Tab' || key.startsWith('Arrow')) clicked = null;
}

/** Runs commands from the keyboard until the returned function is called. */
export function listenForShortcuts(): () => void {
  const listening = new AbortController();
  // Captured, because buttons with tooltips keep key presses to themselves.
  const options = { signal: listening.signal, capture: true };
  document.addEventListener('keydown', noteKey, options);
  document.addEventListener('keydown', onKeyDown, options);
  window.addEventListener('pointerdown', notePress, options);
  return () => listening.abort();
}
