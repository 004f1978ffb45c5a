import { MAX_NESTING, refusal } from '../../../limits.js';

/** Parses JSON, or refuses it with the place at which it goes wrong. */
export function readJson(text: string): unknown {
  refuseDeepNesting(text);
  try {
    return JSON.parse(text);
  } catch (error) {
    const { message } = error as Error;
    const offset = Number(/position (\d+)/.exec(message)?.[1] ?? NaN);
    const isCutOff = !/[\]}]\s*$/.test(text) || offset >= text.trimEnd().length || /end of/i.test(message);
    if (isCutOff) throw refusal('damaged-file', 'That JSON file is cut off. Save or copy it again.');
    const place = Number.isNaN(offset) ? '' : ` in line ${text.slice(0, offset).split('\n').length}`;
    throw refusal(
      'damaged-file',
      `That JSON file is damaged${place}: ${message.replace(/\s+/g, ' ').slice(0, 120)}`,
    );
  }
}

function refuseDeepNesting(text: string): void {
  let [depth, inString] = [0, false];
  for (let index = 0; index < text.length; index++) {
    const char = text[index];
    if (inString && char === '\\') index++;
    else if (char === '"') inString = !inString;
    else if (!inString && (char === '[' || char === '{')) depth++;
    else if (!inString && (char === ']' || char === '}')) depth--;
    if (depth > MAX_NESTING)
      throw refusal(
        'file-too-deep',
        `That file is nested more than ${MAX_NESTING} deep, which is the limit.`,
      );
  }
}

export function isRecord(value: unknown): value is Readonly<Record<string, unknown>> {
  return typeof value === 'object' && value !== null && !Array.isArray(value);
}

/** What stands at a path such as `system.attributes.hp`, whatever shape the file really has. */
export function at(value: unknown, path: string): unknown {
  return path.split('.').reduce((inner, key) => (isRecord(inner) ? inner[key] : undefined), value);
}

export function listAt(value: unknown, path: string): unknown[] {
  const found = at(value, path);
  return Array.isArray(found) ? found : isRecord(found) ? Object.values(found) : [];
}

export function textAt(value: unknown, path: string): string {
  const found = at(value, path);
  return typeof found === 'string' || typeof found === 'number' ? `${found}`.trim() : '';
}
