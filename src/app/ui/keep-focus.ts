import { afterEveryRender } from '@angular/core';

const CONTROLS = 'a[href], button:enabled';

/** The focused element and its ancestors, innermost first, as they were when it got the focus. */
type FocusPath = readonly EventTarget[];

/**
 * When pressing a button removes, moves or disables it, the browser resets the focus to the top of the page.
 * For keyboard users, this function focuses the nearest remaining control instead. Call it once.
 */
export function keepFocus(): void {
  let usesKeys = false;
  let onPage: FocusPath = [];
  let inModal: FocusPath = [];
  document.addEventListener('keydown', ({ key }) => (usesKeys ||= key === 'Tab'));
  document.addEventListener('pointerdown', () => (usesKeys = false));
  document.addEventListener('focusin', (event) => {
    if (!usesKeys) return;
    if (document.querySelector('dialog[open]')) inModal = event.composedPath();
    else onPage = event.composedPath();
  });
  afterEveryRender(() => {
    const focused = document.activeElement;
    if (!usesKeys || (focused !== document.body && !focused?.matches(':disabled'))) return;
    // The user may have moved the focus to the browser's toolbar.
    if (document.hasFocus())
      nearestControl(document.querySelector('dialog[open]') ? inModal : onPage)?.focus();
  });
}

function nearestControl(path: FocusPath): HTMLElement | undefined {
  for (const part of path) {
    if (!(part instanceof HTMLElement) || !part.isConnected) continue;
    const controls = part.matches(CONTROLS) ? [part] : [...part.querySelectorAll<HTMLElement>(CONTROLS)];
    const shown = controls.find((control) => control.getClientRects().length > 0);
    if (shown) return shown;
  }
  return undefined;
}
