import { ResultError, fail } from '../domain/result.js';

const MEGABYTE = 1024 * 1024;

export const MAX_IMPORT_BYTES = 30 * MEGABYTE;
export const MAX_UNPACKED_BYTES = 50 * MEGABYTE;
export const MAX_NESTING = 64;
export const MAX_ROWS = 5000;
/** Excel's row limit. A spreadsheet may save all its rows, even the empty ones. */
export const MAX_SPREADSHEET_ROWS = 1_048_576;
export const MAX_COLUMNS = 200;
export const MAX_CREATURES = 5000;
export const MAX_LIBRARY_CREATURES = 10_000;
export const MAX_PAGE_BYTES = 5 * MEGABYTE;

export function importError(code: string, message: string): ResultError {
  return new ResultError(fail(code, message));
}

export function inMegabytes(bytes: number): string {
  return `${bytes / MEGABYTE} MB`;
}

export const TOO_LARGE = fail(
  'file-too-large',
  `That file is too large to import: the limit is ${inMegabytes(MAX_IMPORT_BYTES)}.`,
);
