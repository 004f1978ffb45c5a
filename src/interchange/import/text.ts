/** Reads bytes as the text that a spreadsheet or an editor has saved, with plain line ends. */
export function decodeText(bytes: Uint8Array): string {
  return decode(bytes)
    .replace(/^\uFEFF+/, '')
    .replace(/\r\r?\n|\r/g, '\n');
}

function decode(bytes: Uint8Array): string {
  const [first, second] = bytes;
  if ((first === 0xff && second === 0xfe) || (first && second === 0))
    return new TextDecoder('utf-16le').decode(bytes);
  if ((first === 0xfe && second === 0xff) || (first === 0 && second))
    return new TextDecoder('utf-16be').decode(bytes);
  try {
    return new TextDecoder('utf-8', { fatal: true }).decode(bytes);
  } catch {
    // Without `stream`, Node 20 decodes this as Latin-1, which has no curly quotes or dashes.
    return new TextDecoder('windows-1252').decode(bytes, { stream: true });
  }
}

/** A name or value for a message, cut short. */
export function quoted(text: string): string {
  return `“${text.length > 40 ? `${text.slice(0, 40)}…` : text}”`;
}

/** Parses `+5`, `5.0`, `5,0` and `−2`. `1,000` and `1.000` are ambiguous, so they give undefined. */
export function readInteger(value: unknown): number | undefined {
  if (typeof value === 'number') return Number.isSafeInteger(value) ? value : undefined;
  if (typeof value !== 'string') return undefined;
  // A spreadsheet's scientific format gives 8.50E+01.
  if (/^\s*-?\d(\.\d+)?e\+?\d{1,2}\s*$/i.test(value)) return readInteger(Number(value));
  const [, sign, digits] =
    /^(?:\+? ?([-−–])|\+)? ?(\d{1,9})(?:[.,](?:0{1,2}|0{4,}))?$/.exec(value.normalize('NFKC').trim()) ?? [];
  return digits === undefined ? undefined : sign ? 0 - Number(digits) : Number(digits);
}
