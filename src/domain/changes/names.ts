import { fail, unwrap, type Result } from '../result.js';
import { MAX_NAME_LENGTH } from './fields.js';

export function checkName(text: string): Result<string> {
  const name = text.replace(/[\s\p{Cc}]+/gu, ' ').trim();
  if (name === '') return fail('invalid-name', 'Enter a name.', { field: 'name' });
  if (name.length <= MAX_NAME_LENGTH) return { ok: true, value: name };
  return fail('invalid-name', `A name can have at most ${MAX_NAME_LENGTH} characters.`, { field: 'name' });
}

export function cleanName(text: string): string {
  return unwrap(checkName(text));
}

/** A name without its case and accents, for matching what people type. */
export function looseName(name: string): string {
  return name
    .normalize('NFKD')
    .replace(/[\u0300-\u036f]/g, '')
    .toLowerCase()
    .trim();
}

export function hasWords(text: string, search: string): boolean {
  const loose = looseName(text);
  return looseName(search)
    .split(/\s+/)
    .every((word) => loose.includes(word));
}

export function withWords<T extends { readonly name: string }>(all: readonly T[], search: string): T[] {
  return all.filter(({ name }) => hasWords(name, search));
}
