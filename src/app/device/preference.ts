/** A small choice that is worth remembering and harmless to lose, so a blocked or full storage is ignored. */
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
    // It holds until the page closes.
  }
}
