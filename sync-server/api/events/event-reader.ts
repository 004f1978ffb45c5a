import { loggedRollOf } from '../../../src/domain/campaign/rolls/logged-roll.js';
import { strikeIdOf } from '../../../src/domain/campaign/rolls/strike-kind.js';
import { CampaignState } from '../../../src/domain/changes/campaign-state.js';
import { ROLL_LOG } from '../../../src/domain/changes/change.js';
import type { Arrival } from '../../store/store.js';
import { BUSY } from '../../sync/read-budget.js';
import { RequestError } from '../../sync/request-error.js';
import type { ApiRequest, ApiRequests } from '../api-requests.js';
import type { Caller } from '../caller.js';
import { arrivalsAfter, cursorOf, INVALID_CURSOR, latestCursor } from '../log-cursor.js';
import { detailOf, rollDetail } from '../shapes/rolls.js';
import { eventText } from './event-text.js';
import { StateEvents } from './state-events.js';

/** A batch ends after this many rolls and strikes, or with the one that passes this many characters. */
export const BATCH = { arrivals: 20, characters: 32_000 };

export interface Subscriber extends Omit<Caller, 'via'> {
  readonly campaign: string;
}

export interface Batch {
  readonly text: string;
  readonly hasMore: boolean;
}

/** Reads one stream's events from the database, a batch at a time. It queues nothing but its cursor. */
export class EventReader {
  private stateEvents = new StateEvents();
  private hasBegun = false;

  constructor(
    private readonly apiRequests: ApiRequests,
    public subscriber: Subscriber,
    private cursor: string | undefined,
  ) {}

  /** Authenticates in the same snapshot as it reads, so nothing stored after a revocation is ever sent. */
  next(): Promise<Batch> {
    const { campaign, tokenIds } = this.subscriber;
    return this.apiRequests.readAs(campaign, tokenIds, async (caller) => {
      this.subscriber = { ...this.subscriber, actor: caller.actor };
      const { text, hasMore } = await this.logEvents(caller);
      // The state is that of the present, so it comes after the rolls that led to it.
      return {
        text: hasMore ? text : text + (await this.stateEvents.next(caller).catch(skipIfBusy)),
        hasMore,
      };
    });
  }

  private async logEvents(caller: ApiRequest): Promise<Batch> {
    const { cursor, hasBegun } = this;
    this.hasBegun = true;
    const arrivals = cursor === undefined ? undefined : await arrivalsAfter(caller, cursor, BATCH.arrivals);
    if (!arrivals) {
      this.cursor = await latestCursor(caller);
      this.stateEvents = new StateEvents();
      const text =
        cursor === undefined
          ? eventText('ready', {}, this.cursor)
          : eventText('reset', INVALID_CURSOR, this.cursor);
      return { text, hasMore: false };
    }
    let text = hasBegun ? '' : eventText('ready', {}, cursor);
    for (const arrival of arrivals) {
      if (text.length > BATCH.characters) return { text, hasMore: true };
      text += await eventFor(caller, arrival);
      this.cursor = cursorOf(arrival);
    }
    return { text, hasMore: arrivals.length === BATCH.arrivals };
  }
}

/** Loads only the entities that the event names, so its cost does not depend on the campaign's size. */
async function eventFor(caller: ApiRequest, arrival: Arrival): Promise<string> {
  const { change } = arrival;
  if (change.entity !== ROLL_LOG) {
    // A strike that arrives late may have lost to a newer one, so the event has the folded value.
    const { value } = await caller.view('strike', change.entity);
    return value ? eventText('strike', { rollId: value.roll, struck: value.struck }, cursorOf(arrival)) : '';
  }
  const roll = loggedRollOf(change);
  if (!roll) return '';
  const views = [await caller.view('member', roll.author), await caller.view('strike', strikeIdOf(roll))];
  const detail = detailOf(roll, new CampaignState(caller.rows.id).with(views));
  return eventText('roll', rollDetail.parse(detail), cursorOf(arrival));
}

/** While the member's read budget is spent, rolls go on, and a later batch brings the state. */
function skipIfBusy(error: unknown): string {
  if (error instanceof RequestError && error.code === BUSY.code) return '';
  throw error;
}
