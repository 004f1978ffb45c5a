/** The first that matches counts, since browsers name each other too. */
const SYSTEMS = {
  iPhone: /iPhone/,
  iPad: /iPad/,
  Android: /Android/,
  Chromebook: /CrOS/,
  Windows: /Windows/,
  Mac: /Macintosh/,
  Linux: /Linux/,
};
const BROWSERS = {
  Edge: /Edg/,
  Firefox: /Firefox|FxiOS/,
  'Samsung Internet': /SamsungBrowser/,
  Chrome: /Chrome|CriOS/,
  Safari: /Safari/,
};

/** Enough for a GM to tell which of someone's devices was lost, such as "iPhone, Safari". */
export function deviceLabel(userAgent: string, touchPoints: number): string {
  const [system = 'Device', browser] = [SYSTEMS, BROWSERS].map(
    (names) => Object.entries(names).find(([, pattern]) => pattern.test(userAgent))?.[0],
  );
  // An iPad calls itself a Mac.
  return [system === 'Mac' && touchPoints > 1 ? 'iPad' : system, browser].filter(Boolean).join(', ');
}
