type EventName =
  'ready' | 'reset' | 'roll' | 'strike' | 'encounter' | 'character' | 'character-removed' | 'end';

/** A comment, which keeps proxies from closing an idle stream. */
export const KEEP_ALIVE = ':\n\n';

/** One server-sent event. JSON has no line breaks, so the data always fits in one field. */
export function eventText(name: EventName, data: unknown, id?: string): string {
  return `event: ${name}\n${id === undefined ? '' : `id: ${id}\n`}data: ${JSON.stringify(data)}\n\n`;
}
