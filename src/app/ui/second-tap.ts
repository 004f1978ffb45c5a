/** Ignores the second click of a double tap. Call this when a tap changes what is under the finger. */
export function ignoreSecondTap(): void {
  const swallow = (event: MouseEvent): void => {
    if (event.detail < 2) return;
    event.preventDefault();
    event.stopPropagation();
  };
  document.addEventListener('click', swallow, { capture: true, once: true });
}
