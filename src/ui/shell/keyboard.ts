import { findCommand } from '../../state/commands';
import { useLayout } from '../../state/layout';
import { applyTyping, TEXT_FIELD } from '../controls/typing';

const OVERLAY = '.dialog-backdrop, .popover';
const NAME_BOX = '.list-rename';
/** Controls that Space presses. */
const PRESSABLE = 'button, input, a, [role=tab]';

function onKeyDown(event: KeyboardEvent): void {
  // A name that is being typed takes the keys, even those that come before its box has the focus.
  const naming = document.querySelector<HTMLElement>(NAME_BOX);
  naming?.focus();
  const command = event.isComposing ? undefined : findCommand(event);
  if (!command || !(event.target instanceof Element)) return;
  if (!command.whileTyping) {
    // So does the search, whose code may still be on its way.
    if (useLayout.getState().searchOpen && event.key !== 'Escape') return;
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
