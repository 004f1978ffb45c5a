/** `URL.parse` and `URL.canParse` are newer than the oldest supported browsers. */
export function parseUrl(text: string): URL | undefined {
  try {
    return new URL(text);
  } catch {
    return undefined;
  }
}
