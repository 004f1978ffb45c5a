export const MAX_SERVER_KEY = 200;

/** A key from a file or a clipboard often ends in a line break that nobody could type. */
export function tidyServerKey(text: string): string {
  return (text.trim() || text).slice(0, MAX_SERVER_KEY);
}
