import { visit } from 'jsonc-parser';
import { MAX_NESTING, importError } from '../../../limits.js';

/** Parses JSON. `visit` runs first to limit nesting and to report an error's line in every browser. */
export function readJson(text: string): unknown {
  let depth = 0;
  const enter = (): void => {
    if (++depth > MAX_NESTING)
      throw importError(
        'file-too-deep',
        `That file is nested more than ${MAX_NESTING} deep, which is the limit.`,
      );
  };
  const leave = (): void => void depth--;
  const onError = (_code: number, offset: number, _length: number, line: number): never => {
    const isCutOff = offset >= text.trimEnd().length || !/[\]}]$/.test(text.trimEnd());
    throw importError(
      'damaged-file',
      `That JSON file is ${isCutOff ? 'cut off. Save or copy it again' : `damaged in line ${line + 1}`}.`,
    );
  };
  const visitor = {
    onObjectBegin: enter,
    onArrayBegin: enter,
    onObjectEnd: leave,
    onArrayEnd: leave,
    onError,
  };
  visit(text, visitor, { disallowComments: true });
  return JSON.parse(text);
}

export function isRecord(value: unknown): value is Readonly<Record<string, unknown>> {
  return typeof value === 'object' && value !== null && !Array.isArray(value);
}

/** The value at a path such as `system.attributes.hp`, or undefined if the path does not exist. */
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

/** The texts in a list, or the one text that stands in its place. */
export function textsAt(value: unknown, path: string): string[] {
  return [at(value, path)].flat().flatMap((each) => textAt({ each }, 'each') || []);
}
