/** Call when a tap changes what is under the finger, so that the second half of a double tap does nothing. */
export function ignoreSecondTap(): void {
  const swallow = (event: MouseEvent): void => {
    if (event.detail < 2) return;
    event.preventDefault();
    event.stopPropagation();
  };
  document.addEventListener('click', swallow, { capture: true, once: true });
}
