import * as z from 'zod/mini';
import {
  changeSchema,
  checkIntegrity,
  hashSchema,
  idSchema,
  MAX_CHANGE_BYTES,
  type Change,
} from '../../domain/changes/change.js';
import { hashText } from '../../domain/changes/hash.js';
import type { Problem } from '../../domain/result.js';
import { addToDigest } from '../../sync/feed.js';
import { parseJson } from '../../sync/parse-json.js';
import { inMegabytes, importError } from '../limits.js';

export const BACKUP_FORMAT = 'tableside-backup';
const VERSION = 1;

export const MAX_BACKUP_BYTES = 1000 * 1024 * 1024;
const MAX_LINE = 2 * MAX_CHANGE_BYTES;
const BATCH = 1000;

const headerSchema = z.object({
  format: z.literal(BACKUP_FORMAT),
  version: z.literal(VERSION),
  campaign: idSchema,
  name: z.string(),
  /** The member whose device made the backup. */
  member: idSchema,
  role: z.enum(['gm', 'player']),
  madeAt: z.int(),
});
const entrySchema = z.object({
  change: changeSchema,
  refused: z.optional(z.object({ code: z.string(), message: z.string() })),
});
const endSchema = z.object({ count: z.int(), digest: hashSchema });

export type BackupHeader = z.infer<typeof headerSchema>;

export interface BackupEntry {
  readonly change: Change;
  readonly refused?: Problem;
}

/** Yields a backup's lines: a header, one line per change, and a trailer with their count and digest. */
export async function* writeBackup(
  about: Omit<BackupHeader, 'format' | 'version'>,
  batches: AsyncIterable<readonly BackupEntry[]>,
): AsyncGenerator<string> {
  const header = headerSchema.parse({ format: BACKUP_FORMAT, version: VERSION, ...about });
  let [count, digest] = [0, hashText(JSON.stringify(header))];
  yield `${JSON.stringify(header)}\n`;
  for await (const entries of batches) {
    count += entries.length;
    digest = addToDigest(
      digest,
      entries.map(({ change }) => change),
    );
    yield entries.map((entry) => `${JSON.stringify(entry)}\n`).join('');
  }
  yield `${JSON.stringify({ count, digest })}\n`;
}

export interface BackupBatch {
  readonly header: BackupHeader;
  readonly entries: readonly BackupEntry[];
  /** How much of the file has been read, from 0 to 1. */
  readonly share: number;
}

/** Yields at least one batch. Damage may show only at the end, so read the whole file before storing any. */
export async function* readBackup(file: Blob): AsyncGenerator<BackupBatch> {
  if (file.size > MAX_BACKUP_BYTES)
    throw importError(
      'file-too-large',
      `That file is too large for a backup: the limit is ${inMegabytes(MAX_BACKUP_BYTES)}.`,
    );
  let header: BackupHeader | undefined;
  let end: z.infer<typeof endSchema> | undefined;
  let entries: BackupEntry[] = [];
  let [count, digest, read] = [0, '', 0];
  for await (const { text, number, isLast } of linesOf(file)) {
    read += text.length;
    const value = parseJson(text);
    if (!header) {
      header = headerOf(value, text);
      digest = hashText(JSON.stringify(header));
      continue;
    }
    const { data: entry } = entrySchema.safeParse(value);
    if (!end && entry?.change.campaign === header.campaign && !checkIntegrity(entry.change)) {
      entries.push(entry);
      [count, digest] = [count + 1, addToDigest(digest, [entry.change])];
    } else if (end || !(end = endSchema.safeParse(value).data)) {
      if (isLast && value === undefined) throw cutOff();
      throw importError('damaged-file', `That backup is damaged in line ${number}.`);
    }
    if (entries.length < BATCH) continue;
    yield { header, entries, share: Math.min(1, read / file.size) };
    entries = [];
  }
  if (!header) throw importError('empty-file', 'That file is empty.');
  if (!end) throw cutOff();
  if (end.count !== count || end.digest !== digest)
    throw importError('damaged-file', 'That backup is damaged: lines are missing from it, or were changed.');
  yield { header, entries, share: 1 };
}

function cutOff(): Error {
  return importError('damaged-file', 'That backup is cut off. Save or send it again.');
}

function headerOf(value: unknown, text: string): BackupHeader {
  const { data: header } = headerSchema.safeParse(value);
  if (header) return header;
  if (!text.slice(0, 100).includes(BACKUP_FORMAT))
    throw importError(
      'unknown-format',
      'That is not a Tableside backup. Skills and monsters go in through Import, inside a campaign.',
    );
  const { version = VERSION } = z.object({ version: z.int() }).safeParse(value).data ?? {};
  if (version > VERSION)
    throw importError(
      'newer-backup',
      'That backup is from a newer Tableside. Update the app, and try again.',
    );
  throw importError('damaged-file', 'That backup is cut off or damaged in its first line.');
}

/** Yields the non-empty lines. Accepts any line ending and UTF-16, in case an editor re-saved the file. */
async function* linesOf(file: Blob): AsyncGenerator<{ text: string; number: number; isLast: boolean }> {
  const [first] = new Uint8Array(await file.slice(0, 1).arrayBuffer());
  const decoder = new TextDecoder(first === 0xff ? 'utf-16le' : first === 0xfe ? 'utf-16be' : 'utf-8');
  let [rest, number] = ['', 0];
  for (let start = 0; start < file.size; start += MAX_LINE) {
    const chunk = await file.slice(start, start + MAX_LINE).arrayBuffer();
    const lines = (rest + decoder.decode(chunk, { stream: true })).split(/\r\n|\r(?!$)|\n/);
    rest = lines.pop() as string;
    for (const text of lines) {
      number++;
      if (text.trim() !== '') yield { text, number, isLast: false };
    }
    // No valid line is this long, so yield a truncated piece, which the caller rejects as damaged.
    if (rest.length > MAX_LINE) yield { text: rest.slice(0, 100), number: number + 1, isLast: false };
  }
  if (rest.trim() !== '') yield { text: rest, number: number + 1, isLast: true };
}
