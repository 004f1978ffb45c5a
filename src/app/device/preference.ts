/** Preferences are harmless to lose, so a blocked or full `localStorage` is ignored. */
export function readPreference(key: string): string | undefined {
  try {
    return localStorage.getItem(`tableside.${key}`) ?? undefined;
  } catch {
    return undefined;
  }
}

export function writePreference(key: string, value: string): void {
  try {
    localStorage.setItem(`tableside.${key}`, value);
  } catch {
    // The choice then lasts only until the page closes.
  }
}
