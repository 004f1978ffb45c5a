import { altersAccess, dependenciesOf, isCreation, mayBeFirst } from '../domain/campaign/change-traits.js';
import { typeOf } from '../domain/campaign/kinds.js';
import { makesGm } from '../domain/campaign/roster/campaign-queries.js';
import type { Actor } from '../domain/changes/audience.js';
import type { Change } from '../domain/changes/change.js';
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
  pusher: Actor,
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
    const orphans = later.length > 0 ? await orphansAmong(later, store, pusher) : [];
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

const REFUSED_BASIS = { code: 'depends-on-refused', message: 'It builds on a change that was refused.' };
const LOST_BASIS = {
  code: 'depends-on-lost',
  message:
    'It builds on another player’s work, which the server has lost. It is sent again if that comes back.',
};

/** Those that might wait for ever. */
async function orphansAmong(later: readonly Answer[], store: SyncStore, pusher: Actor): Promise<Refusal[]> {
  const refused = new Set((await store.refused()).filter(mayBeFirst).map(({ entity }) => entity));
  const errors = new Map<string | undefined, Problem>();
  for (const entity of new Set(later.flatMap(({ awaits }) => awaits ?? []))) {
    if (refused.has(entity)) errors.set(entity, REFUSED_BASIS);
    else if (await isInherited(entity, store, pusher)) errors.set(entity, LOST_BASIS);
  }
  return later.flatMap(({ id, awaits }) => {
    const error = errors.get(awaits);
    return error ? { id, error } : [];
  });
}

/** What another player made on a character that has since changed hands is no longer theirs to give back. */
async function isInherited(entity: string, store: SyncStore, pusher: Actor): Promise<boolean> {
  const creation = pusher.role === 'player' && (await store.changesOf(entity)).find(isCreation);
  if (!creation || creation.author === pusher.id) return false;
  return !makesGm(await store.changesOf(creation.author));
}

/** Whether a pull has brought something for the lack of which a change may have been refused. */
export async function mayLiftRefusal(returned: readonly Change[], store: SyncStore): Promise<boolean> {
  if (returned.some((change) => typeOf(change)?.mayLiftRefusals)) return true;
  const begun = new Set<unknown>(returned.filter(mayBeFirst).map(({ entity }) => entity));
  if (begun.size === 0) return false;
  return (await store.refused()).some((change) => dependenciesOf(change).some((id) => begun.has(id)));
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
