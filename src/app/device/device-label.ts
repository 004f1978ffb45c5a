import Bowser from 'bowser';

/** Enough for a GM to tell which of someone's devices was lost, such as "iPhone, Safari". */
export function deviceLabel(userAgent: string, touchPoints: number): string {
  const { platform, os, browser } = Bowser.parse(userAgent);
  // An iPad calls itself a Mac, and only its touch screen gives it away.
  const system =
    os.name === 'macOS' && touchPoints > 1 ? 'iPad' : os.name === 'iOS' ? platform.model : os.name;
  return system ? [system, browser.name].filter(Boolean).join(', ') : 'Device';
}
