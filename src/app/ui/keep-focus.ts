import { afterEveryRender } from '@angular/core';

const CONTROLS = 'a[href], button:enabled';

/** The focused element and all that held it, innermost first, as they were when it got the focus. */
type Trail = readonly EventTarget[];

/**
 * A button that goes away, moves or is disabled by its own press drops the focus to the top of the page.
 * For someone who uses the keyboard, this hands it to the nearest control that is left. Call it once.
 */
export function keepFocus(): void {
  let usesKeys = false;
  let onPage: Trail = [];
  let inSheet: Trail = [];
  document.addEventListener('keydown', ({ key }) => (usesKeys ||= key === 'Tab'));
  document.addEventListener('pointerdown', () => (usesKeys = false));
  document.addEventListener('focusin', (event) => {
    if (document.querySelector('dialog[open]')) inSheet = event.composedPath();
    else onPage = event.composedPath();
  });
  afterEveryRender(() => {
    const focused = document.activeElement;
    if (!usesKeys || (focused !== document.body && !focused?.matches(':disabled'))) return;
    // The focus may have been taken to the browser's own bar.
    if (document.hasFocus())
      nearestControl(document.querySelector('dialog[open]') ? inSheet : onPage)?.focus();
  });
}

function nearestControl(trail: Trail): HTMLElement | undefined {
  for (const part of trail) {
    if (!(part instanceof HTMLElement) || !part.isConnected) continue;
    const controls = part.matches(CONTROLS) ? [part] : [...part.querySelectorAll<HTMLElement>(CONTROLS)];
    const shown = controls.find((control) => control.getClientRects().length > 0);
    if (shown) return shown;
  }
  return undefined;
}
