import type { Change } from '../domain/changes/change.js';
import type { Problem } from '../domain/result.js';
import type { Feed } from './feed.js';
import type { FeedRange } from './wire.js';

/** The device holds every change in this range of the feed, and `digest` is theirs. */
export interface Cursor extends FeedRange {
  readonly digest: string;
  /** Written before a page is stored: these may be confirmed without being in the range yet. */
  readonly unsure?: readonly string[];
  /** The feed is being pulled again, and the range says nothing of what is confirmed. */
  readonly repairing?: boolean;
  /** How often that has begun, so that no tab takes a later repair for its own. */
  readonly repairs?: number;
  /** Two tabs may have marked the same changes in a repair, so the marks are to be checked against the digest. */
  readonly unaudited?: boolean;
}

export interface Refusal {
  readonly id: string;
  readonly error: Problem;
}

/** One campaign's changes on this device. A method resolves only when its write is stored. */
export interface SyncStore {
  /** What this device is to push, in the order in which it was written or received. */
  unconfirmed(): Promise<Change[]>;
  /** All changes of one entity. */
  changesOf(entity: string): Promise<Change[]>;
  refused(): Promise<Change[]>;
  refuse(refusals: readonly Refusal[]): Promise<void>;
  /** Makes the refused changes unconfirmed again, unless the person has dismissed them. */
  reoffer(): Promise<void>;
  /** Stores what is new, and marks all of them as confirmed. */
  confirm(changes: readonly Change[]): Promise<void>;
  confirmedIds(feed: Feed): Promise<string[]>;
  /** Of these, the confirmed ones are kept but no longer count, and are offered again if this device may. */
  unconfirm(ids: readonly string[]): Promise<void>;
  cursors(): Promise<Cursor[]>;
  /** Saves a cursor only if the saved one still equals `expected`, and says whether it did. */
  swapCursor(expected: Cursor | undefined, cursor: Cursor): Promise<boolean>;
}

export type Cancel = () => void;

export interface Clock {
  after(milliseconds: number, run: () => void): Cancel;
}

export interface TransportRequest {
  readonly method: 'POST' | 'PUT' | 'DELETE';
  /** Relative to the server's address. */
  readonly path: string;
  readonly token?: string;
  readonly body: unknown;
}

export interface TransportReply {
  readonly status: number;
  readonly text: string;
}

export interface SocketHandlers {
  message(text: string): void;
  closed(): void;
}

export interface Transport {
  send(request: TransportRequest, signal: AbortSignal): Promise<TransportReply>;
  /** Opens a socket and sends `hello` on it. After a cancel, no handler is called. */
  open(path: string, hello: string, handlers: SocketHandlers): Cancel;
}
