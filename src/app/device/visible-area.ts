/**
 * iOS lays its keyboard over the page, where other browsers make the page shorter. While that is so, the
 * root element has the class `keyboard-open` and two properties that say which part of the page is in view:
 * `--visible-top` and `--visible-height`. Call it once.
 */
export function followVisibleArea(): void {
  const viewport = window.visualViewport;
  if (!viewport) return;
  const root = document.documentElement;
  const update = (): boolean => {
    // Pinch zoom also shrinks the viewport, but must not change the layout.
    const isCovered = Math.abs(viewport.scale - 1) < 0.01 && root.clientHeight - viewport.height > 1;
    root.classList.toggle('keyboard-open', isCovered);
    root.style.setProperty('--visible-top', isCovered ? `${viewport.offsetTop}px` : null);
    root.style.setProperty('--visible-height', isCovered ? `${viewport.height}px` : null);
    return isCovered;
  };
  viewport.addEventListener('scroll', update);
  viewport.addEventListener('resize', () => {
    if (update()) document.activeElement?.scrollIntoView({ block: 'nearest' });
  });
}
