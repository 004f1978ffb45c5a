import Bowser from 'bowser';

/** A label such as "iPhone, Safari", by which a GM can tell a member's devices apart. */
export function deviceLabel(userAgent: string, touchPoints: number): string {
  const { platform, os, browser } = Bowser.parse(userAgent);
  // An iPad's user agent says macOS, so only its touch screen identifies it.
  const system =
    os.name === 'macOS' && touchPoints > 1 ? 'iPad' : os.name === 'iOS' ? platform.model : os.name;
  return system ? [system, browser.name].filter(Boolean).join(', ') : 'Device';
}
