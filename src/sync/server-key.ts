export const MAX_SERVER_KEY = 200;

/** A key from a file or a clipboard often has line breaks that nobody could type. The printed link will do too. */
export function tidyServerKey(text: string): string {
  return (text.replace(/\s/g, '').replace(/^https?:\S*#key=/, '') || text).slice(0, MAX_SERVER_KEY);
}
