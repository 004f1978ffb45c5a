import { attempt, fail, ResultError } from '../../domain/result.js';
import type { Source } from '../import/credit.js';
import { at, readJson, textAt } from '../import/readers/stat-blocks/json.js';
import { readInteger } from '../import/text.js';
import { inMegabytes, MAX_CREATURES, MAX_IMPORT_BYTES, MAX_PAGE_BYTES } from '../limits.js';
import { readLibraryBatch, type LibraryBatch } from './library-creature.js';

const PAGE_SIZE = 50;
const MAX_PAGES = MAX_CREATURES / PAGE_SIZE;
const PAGE_TIMEOUT = 30_000;

/** The pauses before the second, third and fourth try of a page. */
const RETRY_PAUSES = [1000, 3000, 8000];

export interface Connection {
  readonly origin: string;
  readonly signal: AbortSignal;
  /** Waits before a page is tried again. */
  pause(milliseconds: number): Promise<void>;
  readonly timeout?: number;
}

/** How far a download has come. It is all that is needed to go on later. */
export interface Bookmark {
  /** The address of the next page. */
  readonly next: string;
  readonly done: number;
  readonly total: number;
}

export interface Page extends LibraryBatch {
  /** Absent after the last page. */
  readonly bookmark?: Bookmark;
}

/** A failure that another try of the same page may not have. */
class PassingError extends Error {}

function refusal(code: string, message: string): ResultError {
  return new ResultError(fail(code, message));
}

/** Fetches a source's creatures page by page. Throws a `ResultError` when it gives up or is stopped. */
export async function* downloadPages(
  source: Source,
  from: Bookmark | undefined,
  connection: Connection,
): AsyncGenerator<Page> {
  const start = `/v2/creatures/?document__key=${source.id}&limit=${PAGE_SIZE}`;
  let { next, done } = from ?? { next: start, done: 0 };
  const seen = new Set<string>();
  for (let bytes = 0; next;) {
    const url = addressOf(next, connection.origin);
    if (seen.has(url) || seen.size >= MAX_PAGES)
      throw refusal('too-many-pages', 'Open5e’s pages do not come to an end.');
    seen.add(url);
    const { reply, results, size } = await withRetries(url, connection);
    bytes += size;
    if (bytes > MAX_IMPORT_BYTES || done + results.length > MAX_CREATURES)
      throw refusal(
        'too-large',
        `Open5e sent more than ${MAX_CREATURES} creatures or ${inMegabytes(MAX_IMPORT_BYTES)}, which is the limit.`,
      );
    const batch = readLibraryBatch(results, done + 1, source);
    [next, done] = [textAt(reply, 'next'), done + results.length];
    if (done === 0) throw refusal('no-creatures', 'Open5e has no creatures for that edition now.');
    const total = Math.max(done, readInteger(at(reply, 'count')) ?? 0);
    yield { ...batch, ...(next && { bookmark: { next, done, total } }) };
  }
}

/** Only the host that the GM was told of is contacted, whatever a reply says. */
function addressOf(link: string, origin: string): string {
  const home = new URL(origin);
  let url;
  try {
    url = new URL(link, home);
  } catch {
    throw refusal('bad-link', 'Open5e’s link to its next page cannot be read.');
  }
  // A server behind a proxy may give its own address with plain http.
  if (url.protocol === 'http:') url.protocol = home.protocol;
  if (url.origin !== home.origin || url.username || url.password)
    throw refusal('another-host', `Open5e’s next page is not on ${home.host}, and was not fetched.`);
  // The service worker would turn a failure into a reply of its own, and Open5e refuses the header that stops it.
  url.searchParams.set('ngsw-bypass', '');
  return url.href;
}

interface Fetched {
  readonly reply: unknown;
  readonly results: unknown[];
  readonly size: number;
}

async function withRetries(url: string, connection: Connection): Promise<Fetched> {
  for (let tries = 0; ; tries++) {
    try {
      return await fetchPage(url, connection);
    } catch (error) {
      if (connection.signal.aborted) throw refusal('stopped', 'Stopped.');
      if (error instanceof ResultError) throw error;
      const pause = RETRY_PAUSES[tries];
      if (pause === undefined)
        throw refusal(
          'unreachable',
          error instanceof PassingError ? error.message : 'Open5e did not answer. Check the connection.',
        );
      await connection.pause(pause);
    }
  }
}

async function fetchPage(url: string, { signal, timeout = PAGE_TIMEOUT }: Connection): Promise<Fetched> {
  const request = new AbortController();
  const stop = (): void => request.abort();
  const timer = setTimeout(stop, timeout);
  signal.addEventListener('abort', stop);
  if (signal.aborted) stop();
  try {
    const response = await fetch(url, {
      signal: request.signal,
      credentials: 'omit',
      referrerPolicy: 'no-referrer',
      redirect: 'error',
    });
    const answer = `Open5e answered with error ${response.status}.`;
    if (response.status >= 500 || [408, 429].includes(response.status)) throw new PassingError(answer);
    if (!response.ok) throw refusal('refused', answer);
    const { text, size } = await boundedText(response);
    const read = attempt(() => readJson(text));
    const results = read.ok && at(read.value, 'results');
    if (!read.ok || !Array.isArray(results))
      throw new PassingError('Open5e’s answer was not a list of creatures.');
    return { reply: read.value, results, size };
  } finally {
    clearTimeout(timer);
    signal.removeEventListener('abort', stop);
    // This ends a reply whose body was not read to its end.
    stop();
  }
}

async function boundedText({ body }: Response): Promise<{ text: string; size: number }> {
  const reader = (body as ReadableStream<Uint8Array> | null)?.getReader();
  const decoder = new TextDecoder();
  let [text, size] = ['', 0];
  for (let chunk = await reader?.read(); chunk?.value; chunk = await reader?.read()) {
    size += chunk.value.length;
    if (size > MAX_PAGE_BYTES)
      throw refusal(
        'too-large',
        `Open5e sent a page of more than ${inMegabytes(MAX_PAGE_BYTES)}, which is the limit.`,
      );
    text += decoder.decode(chunk.value, { stream: true });
  }
  return { text, size };
}
