/** A tick for a roll, and a rattle for one that is worth a look. iPhones have no vibration for the web. */
export function buzz(remarkable: boolean): void {
  if ('vibrate' in navigator) navigator.vibrate(remarkable ? [25, 45, 25, 45, 60] : 12);
}
