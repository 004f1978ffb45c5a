export const MAX_SERVER_KEY = 200;

/** Strips whitespace from a pasted server key, and extracts the key from a printed `#key=` link. */
export function normalizeServerKey(text: string): string {
  return (text.replace(/\s/g, '').replace(/^https?:\S*#key=/, '') || text).slice(0, MAX_SERVER_KEY);
}
