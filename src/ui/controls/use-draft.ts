import { useLayoutEffect, useRef, useState, type ComponentProps, type KeyboardEvent } from 'react';
import { flushSync } from 'react-dom';
import { describeKeyPress, findCommand } from '../../state/commands';

export interface Draft {
  readonly input: ComponentProps<'input'> & { onKeyDown(event: KeyboardEvent<HTMLInputElement>): void };
  readonly discard: () => void;
}

/**
 * For an input whose text applies on Enter or on leaving it, and which Escape puts back.
 * `apply` returns false to refuse the text.
 */
export function useDraft(text: string, apply: (typed: string) => boolean): Draft {
  const [draft, setDraft] = useState<{ readonly text: string; readonly refused?: boolean } | null>(null);
  const cameByPointer = useRef(false);
  const discard = (): void => setDraft(null);

  // New text drops the selection, so a count that arrived late would become the start of what is typed.
  const field = useRef<HTMLInputElement | null>(null);
  const untyped = draft ? undefined : text;
  useLayoutEffect(() => {
    if (untyped !== undefined && document.activeElement === field.current) field.current?.select();
  }, [untyped]);

  const onKeyDown = (event: KeyboardEvent<HTMLInputElement>): void => {
    const input = event.currentTarget;
    const inDialog = input.closest('[role=dialog]') !== null;
    if (event.nativeEvent.isComposing) return;
    if (event.key === 'Enter' || event.key === 'Escape') {
      if (draft && event.key === 'Escape') event.stopPropagation();
      if (draft && event.key === 'Enter' && !apply(draft.text)) return setDraft({ ...draft, refused: true });
      flushSync(discard);
      // Someone who clicked here wants the shortcuts back; someone who tabbed here wants to keep their place.
      if (!inDialog && (cameByPointer.current || (!draft && event.key === 'Escape'))) input.blur();
      else input.select();
    } else if (!draft && !inDialog && /Mod\+[ZY]$/.test(describeKeyPress(event))) {
      // With nothing typed to take back, undo belongs to the groom.
      event.preventDefault();
      findCommand(event)?.run();
    }
  };

  return {
    discard,
    input: {
      value: draft?.text ?? text,
      'aria-invalid': draft?.refused,
      autoComplete: 'off',
      spellCheck: false,
      enterKeyHint: 'done',
      onKeyDown,
      onChange: (event) => setDraft({ text: event.target.value }),
      onFocus: ({ target }) => {
        cameByPointer.current = target.parentElement?.matches(':hover') ?? false;
        field.current = target;
        target.select();
      },
      onBlur: () => {
        if (draft && !draft.refused) apply(draft.text);
        discard();
      },
    },
  };
}
