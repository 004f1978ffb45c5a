/** Vibrates briefly, or in a longer pattern if `remarkable`. iPhones have no Vibration API. */
export function vibrate(remarkable: boolean): void {
  // A browser refuses to vibrate before the page has been touched, and logs an error.
  if (!navigator.userActivation.hasBeenActive) return;
  // eslint-disable-next-line tableside/supported-apis -- It is called only where it exists.
  if ('vibrate' in navigator) navigator.vibrate(remarkable ? [25, 45, 25, 45, 60] : 12);
}
