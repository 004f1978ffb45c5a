import type { Change } from '../domain/campaign/change.js';
import { altersAccess } from '../domain/campaign/rights.js';
import type { Problem } from '../domain/result.js';
import { feedOf, type Feed } from './feed.js';
import type { Refusal, SyncStore } from './ports.js';
import { MAX_PUSH_CHANGES, type Answer } from './wire.js';

export interface PushReport {
  /** How many the server says it has. Each stays unconfirmed until a pull returns it. */
  readonly stored: number;
  /** Why the server is putting changes off, if it is. */
  readonly delay?: Problem;
}

/** Offers every unconfirmed change but those in `awaitingPull`, to which it adds what is stored. A refusal is recorded and blocks nothing else. */
export async function pushUnconfirmed(
  store: SyncStore,
  send: (changes: Change[]) => Promise<Answer[]>,
  awaitingPull: Map<string, Feed>,
  room: () => number,
): Promise<PushReport> {
  let stored = 0;
  let delay: Problem | undefined;
  const offered = (await store.unconfirmed()).filter(({ id }) => !awaitingPull.has(id));
  // A server that is being healed must learn of a removal no later than of whom it removes.
  for (const batch of batchesOf(
    offered.sort((a, b) => Number(altersAccess(b)) - Number(altersAccess(a))),
    room,
  )) {
    const answers = await send(batch);
    await store.refuse(withStatus(answers, 'refused'));
    const later = answers.filter(({ status }) => status === 'later');
    const orphans = later.length > 0 ? await orphansAmong(later, store) : [];
    await store.refuse(orphans);
    delay ??= later.find(({ id }) => !orphans.some((orphan) => orphan.id === id))?.error;
    const storedIds = new Set(withStatus(answers, 'stored').map(({ id }) => id));
    stored += storedIds.size;
    for (const change of batch.filter(({ id }) => storedIds.has(id)))
      awaitingPull.set(change.id, feedOf(change));
    if (delay?.code === 'campaign-full') break;
  }
  return { stored, delay };
}

function withStatus(answers: readonly Answer[], wanted: Answer['status']): Refusal[] {
  return answers
    .filter(({ status }) => status === wanted)
    .map(({ id, error }) => ({
      id,
      error: error ?? { code: 'refused', message: 'The server gave no reason.' },
    }));
}

/** A change that waits for something whose creation was refused would wait for ever. */
async function orphansAmong(later: readonly Answer[], store: SyncStore): Promise<Refusal[]> {
  const creations = (await store.refused()).filter(({ type }) => type.endsWith('.created'));
  const error = { code: 'depends-on-refused', message: 'It builds on a change that was refused.' };
  return later
    .filter(({ awaits }) => creations.some(({ entity }) => entity === awaits))
    .map(({ id }) => ({ id, error }));
}

function* batchesOf(changes: readonly Change[], room: () => number): Generator<Change[]> {
  let batch: Change[] = [];
  let characters = 0;
  for (const change of changes) {
    const { length } = JSON.stringify(change);
    if (batch.length === MAX_PUSH_CHANGES || (batch.length > 0 && characters + length > room())) {
      yield batch;
      batch = [];
      characters = 0;
    }
    batch.push(change);
    characters += length;
  }
  if (batch.length > 0) yield batch;
}
