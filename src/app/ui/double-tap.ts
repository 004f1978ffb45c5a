/** Two touches this close in time and place are a double tap. Safari does not count taps in `detail`. */
const DOUBLE_TAP = { milliseconds: 300, pixels: 24 };

/** Controls that are meant to be tapped several times in a row. */
const REPEATABLE = '[data-repeatable], textarea, input:not([type=checkbox], [type=radio])';

/**
 * Ignores the second tap of a double tap, anywhere in the app. It would do the same thing twice, or hit whatever
 * the first tap has put under the finger. Returns a function that removes the guard.
 */
export function ignoreDoubleTaps(): () => void {
  let first: PointerEvent | undefined;
  let repeatable: Element | null | undefined;
  let isRepeat = false;
  let isSecondTouch = false;

  const press = (event: PointerEvent): void => {
    const before = repeatable;
    repeatable = (event.target as Element).closest(REPEATABLE);
    isRepeat = repeatable !== null && repeatable === before;
    isSecondTouch = first !== undefined && isDoubleTap(first, event);
    first = isSecondTouch ? undefined : event;
  };
  // A click from the keyboard or a screen reader has a `detail` of 0.
  const click = (event: MouseEvent): void => {
    if (event.detail === 0 || isRepeat || !(isSecondTouch || event.detail % 2 === 0)) return;
    event.preventDefault();
    event.stopPropagation();
  };
  const listening = new AbortController();
  const options = { capture: true, signal: listening.signal };
  document.addEventListener('pointerdown', press, options);
  document.addEventListener('click', click, options);
  return () => listening.abort();
}

function isDoubleTap(first: PointerEvent, second: PointerEvent): boolean {
  return (
    second.pointerType === 'touch' &&
    second.timeStamp - first.timeStamp < DOUBLE_TAP.milliseconds &&
    Math.hypot(second.clientX - first.clientX, second.clientY - first.clientY) < DOUBLE_TAP.pixels
  );
}
