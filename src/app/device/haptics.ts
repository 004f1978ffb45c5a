/** A tick for a roll, and a rattle for one that is worth a look. iPhones have no vibration for the web. */
export function vibrate(remarkable: boolean): void {
  // eslint-disable-next-line tableside/supported-apis -- It is called only where it exists.
  if ('vibrate' in navigator) navigator.vibrate(remarkable ? [25, 45, 25, 45, 60] : 12);
}
