import { createHash } from 'node:crypto';
import { currentEncounter } from '../../../src/domain/campaign/encounter/queries/current-encounter.js';
import { canRead, type Actor } from '../../../src/domain/changes/audience.js';
import { CampaignState } from '../../../src/domain/changes/campaign-state.js';
import type { Kind } from '../../../src/domain/changes/entity.js';
import { audienceOf, isRollFeed } from '../../../src/sync/feed.js';
import type { FeedHead } from '../../store/store.js';
import type { ApiRequest } from '../api-requests.js';
import { encounter, encounterOf } from '../shapes/encounters.js';
import { characterState, characterStateOf } from '../shapes/play.js';
import { eventText } from './event-text.js';

/** A player can make thousands of characters, and each followed one is worked out again after every change. */
export const MAX_FOLLOWED_CHARACTERS = 200;

/** These kinds pile up as a campaign goes on, and of them the events need only the current encounter. */
const KINDS_OF_HISTORY: readonly Kind[] = ['strike', 'call', 'encounter'];

/** Remembers what one stream has said of the encounter and the characters, and says only what differs. */
export class StateEvents {
  private version = '';
  private encounterHash = '';
  private characterHashes = new Map<string, string>();

  /** The events that bring the stream up to date. The first call describes everything. */
  async next(caller: ApiRequest): Promise<string> {
    const version = versionOf(await caller.rows.feeds(), caller.actor);
    if (version === this.version) return '';
    const state = withoutHistory(await caller.state());
    this.version = version;
    return this.encounterEvent(state, caller.actor) + this.characterEvents(state);
  }

  private encounterEvent(state: CampaignState, viewer: Actor): string {
    const current = currentEncounter(state);
    // Parsing strips the fields that the schema does not declare, as a route's serializer does.
    const text = eventText(
      'encounter',
      current ? encounter.parse(encounterOf(state, current, viewer)) : null,
    );
    const before = this.encounterHash;
    this.encounterHash = hashOf(text);
    return this.encounterHash === before ? '' : text;
  }

  private characterEvents(state: CampaignState): string {
    const fighting = new Set(currentEncounter(state)?.order.combatants.map(({ characterId }) => characterId));
    const followed = state
      .list('character')
      .sort((a, b) => Number(fighting.has(b.id)) - Number(fighting.has(a.id)))
      .slice(0, MAX_FOLLOWED_CHARACTERS);
    const [before, hashes] = [this.characterHashes, new Map<string, string>()];
    const events = followed.map(({ id, name }) => {
      const text = eventText('character', { id, name, ...characterState.parse(characterStateOf(state, id)) });
      hashes.set(id, hashOf(text));
      return hashes.get(id) === before.get(id) ? '' : text;
    });
    for (const id of before.keys()) if (!hashes.has(id)) events.push(eventText('character-removed', { id }));
    this.characterHashes = hashes;
    return events.join('');
  }
}

/** Changes whenever the reader's state may have changed. */
function versionOf(feeds: readonly FeedHead[], reader: Actor): string {
  const heads = feeds
    .filter(({ feed }) => !isRollFeed(feed) && canRead(reader, audienceOf(feed)))
    .map(({ head, digest }) => `${head} ${digest}`);
  return hashOf(heads.sort().join());
}

/** The domain's queries scan a whole state, several times for each character, so they get a small one. */
function withoutHistory(state: CampaignState): CampaignState {
  const [views, current] = [state.copyOfViews(), currentEncounter(state)];
  const kept = [...views].filter(
    ([, { kind, value }]) => !KINDS_OF_HISTORY.includes(kind) || (current && value === current),
  );
  return new CampaignState(state.id, new Map(kept));
}

function hashOf(text: string): string {
  return createHash('sha256').update(text).digest('base64');
}
