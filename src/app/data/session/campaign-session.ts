import { computed, signal, type Signal } from '@angular/core';
import { mayPush } from '../../../domain/campaign/change-traits.js';
import { publishDerived } from '../../../domain/campaign/encounter/commands/publish-derived.js';
import type { KnownChange } from '../../../domain/campaign/encounter/queries/history.js';
import { withChips } from '../../../domain/campaign/encounter/queries/with-chips.js';
import { loggedRollOf, repetitionOf, type LoggedRoll } from '../../../domain/campaign/rolls/logged-roll.js';
import type { RollRequest, RollSource } from '../../../domain/campaign/rolls/roll-request.js';
import { deviceIdOf } from '../../../domain/campaign/roster/ids.js';
import { runCommand } from '../../../domain/campaign/run-command.js';
import { undoAction } from '../../../domain/campaign/undo.js';
import { logRoll } from '../../../domain/campaign/workflows/log-roll.js';
import type { Actor } from '../../../domain/changes/audience.js';
import type { CampaignState } from '../../../domain/changes/campaign-state.js';
import type { Change } from '../../../domain/changes/change.js';
import type { Command, CommandContext } from '../../../domain/changes/command.js';
import { canonicalJson } from '../../../domain/changes/hash.js';
import { andThen, attempt, ok, type Problem, type Result } from '../../../domain/result.js';
import { rulesetWithId } from '../../../domain/rulesets/registry.js';
import type { Roll } from '../../../domain/rulesets/roll.js';
import type { Settings } from '../../../domain/rulesets/ruleset.js';
import { ChangeStore } from '../storage/change-store.js';
import type { Database } from '../storage/database.js';
import { keepIndexesClean } from '../storage/index-cleaning.js';
import { Queue } from '../storage/queue.js';
import { isRemoved, type Seat } from '../storage/rows.js';
import { isStorageProblem, catchAsResult } from '../storage/storage-errors.js';
import { ViewStore } from '../storage/view-store.js';
import { CampaignSync } from '../sync/campaign-sync.js';
import type { Environment } from '../sync/environment.js';
import { RollController } from './roll-controller.js';
import { RollLog } from './roll-log.js';

export interface StoredAction {
  readonly changes: readonly Change[];
  undo(): Promise<Result<StoredAction>>;
}

type MakeAction = (context: CommandContext) => Result<Change[]> | Promise<Result<Change[]>>;

/** One open campaign on this device. It exposes the state as signals and runs commands. */
export class CampaignSession {
  readonly id: string;
  readonly rolls: RollLog;
  readonly roller: RollController;
  readonly sync: CampaignSync;
  readonly seat: Signal<Seat>;
  private readonly views: ViewStore;
  readonly store: ChangeStore;
  private readonly commands = new Queue();
  private lastPublished = '';
  private hasOfferedHeld = false;
  private isVerified = false;

  readonly state = computed(() => this.views.state());
  readonly campaign = computed(() => this.state().get('campaign', this.id));
  readonly ruleset = computed(() => rulesetWithId(this.campaign()?.ruleset));
  readonly server = computed(() => this.seat().server);
  readonly isGm = computed(() => this.me().role === 'gm');

  private readonly device = computed(() => deviceIdOf(this.seat().token));

  /** The member who has this seat, with their real role even while the device is removed. */
  readonly member = computed(
    (): Actor => {
      const { member: id, ownerKey } = this.seat();
      const role = this.state().get('member', id)?.role ?? (ownerKey ? 'gm' : 'player');
      return { id, role, device: this.device() };
    },
    { equal: (a, b) => a.id === b.id && a.role === b.role && a.device === b.device },
  );

  /** The actor for this device's commands. A removed GM's device acts as a player. */
  readonly me = computed((): Actor =>
    isRemoved(this.seat()) ? { ...this.member(), role: 'player' } : this.member(),
  );

  /** Why the last action could not be stored. The next successful save clears it. */
  readonly saveProblem = signal<Problem | undefined>(undefined);

  /** When a sync last hid changes that had come straight from another device. */
  readonly lastDrop = signal(0);

  /** Whether some stored changes need a newer app version. If so, the app only rolls and syncs. */
  readonly needsUpdate = computed(() => this.state().hasNewerChanges() || this.rolls.hasNewerChanges());

  constructor(
    private readonly db: Database,
    seat: Seat,
    readonly environment: Environment,
  ) {
    this.id = seat.id;
    const present = signal(seat);
    this.seat = present;
    this.views = new ViewStore(db, seat.id);
    this.rolls = new RollLog(db, seat.id);
    this.roller = new RollController(seat.id, {
      log: (request, roll, source) => this.log(request, roll, source),
      withChips: (request) => withChips(this.state(), this.me(), request),
      idle: () => this.commands.run(() => Promise.resolve()),
    });
    this.store = new ChangeStore({
      db,
      campaign: seat.id,
      now: () => environment.now(),
      newestRollTime: () => this.rolls.newestTime(),
      mayPush: (change) => mayPush(this.member(), change),
      refreshViews: (made) => this.views.refresh(made),
    });
    this.sync = new CampaignSync({
      seat: this.seat,
      store: this.store,
      environment,
      role: () => this.member().role,
      caughtUp: () => void this.commands.run(() => this.catchUp()),
      updateSeat: (fields) => this.updateSeat(fields),
    });
    this.views.followOtherTabs();
    keepIndexesClean(db, seat.id);
    db.seats.watch((seats) => {
      present.update((current) => seats.find(({ id }) => id === this.id) ?? current);
      void this.sync.updateCounts();
    });
  }

  async load(): Promise<void> {
    await Promise.all([this.views.load(), this.rolls.load()]);
    this.sync.start(this.campaign() !== undefined);
  }

  /** Resolves once the action is stored and visible in the signals, or with the reason why it failed. */
  run(command: Command): Promise<Result<StoredAction>> {
    return this.runAction((context) => runCommand(command, context));
  }

  /** Like `run`, for an action whose changes take so long to make that the screen must be drawn in between. */
  runAction(make: MakeAction): Promise<Result<StoredAction>> {
    // Commands are queued, so that each command sees the result of the previous one.
    return this.commands.run(async () => {
      const done = await catchAsResult(() => this.perform(make));
      if (!done.ok && isStorageProblem(done.error)) this.saveProblem.set(done.error);
      await this.publishDerived();
      return done;
    });
  }

  /** Reads the changes that make up a fight's history from storage. */
  changesIn(encounterId: string): Promise<KnownChange[]> {
    return this.store.known([
      encounterId,
      ...this.state()
        .list('vitals')
        .map(({ id }) => id),
    ]);
  }

  /** Repeats a roll. The new roll is private if the original was, or if the user now rolls privately. */
  repeat(roll: LoggedRoll): Promise<Result<Settings>> {
    const request = repetitionOf(this.state(), this.me(), roll);
    const now = this.roller.visibilityFor(this.state().get('character', request.character?.id ?? ''));
    return this.roller.roll(now === 'private' ? { ...request, visibility: now } : request);
  }

  private async log(request: RollRequest, roll: Roll, source: RollSource): Promise<Result<LoggedRoll>> {
    const done = await this.run(logRoll(request, roll, source));
    return andThen(done, ({ changes }) => ok(loggedRollOf(changes[0] as Change) as LoggedRoll));
  }

  updateSeat(fields: Partial<Seat>): Promise<Result<void>> {
    return catchAsResult(async () =>
      ok(await this.db.seats.update([this.id], (seat) => seat && { ...seat, ...fields })),
    );
  }

  /** The context that a command would get now. It also serves for dry runs. */
  commandContext(state: CampaignState = this.state()): CommandContext {
    const { environment } = this;
    return {
      state,
      actor: this.me(),
      now: this.sync.now(),
      isOutdated: this.needsUpdate(),
      localTime: environment.now(),
      newId: () => environment.newId(),
      random: environment.random,
    };
  }

  private async perform(make: MakeAction): Promise<Result<StoredAction>> {
    const made = await make(this.commandContext(this.state().with([this.rolls.view()])));
    if (!made.ok) return made;
    await this.store.save(made.value);
    this.saveProblem.set(undefined);
    this.sync.noteSaved(made.value.length);
    return ok({ changes: made.value, undo: () => this.run(undoAction(made.value)) });
  }

  /** Runs after each successful sync, so a step that fails here is retried after the next sync. */
  private async catchUp(): Promise<void> {
    await this.rolls.retimeFutureRolls(this.sync.now()).catch(() => undefined);
    if (await this.store.dropReceived().catch(() => 0)) this.lastDrop.set(this.environment.now());
    // Until unverified changes are dropped, the state may hold a server move that came only from a backup.
    this.isVerified ||= (await catchAsResult(async () => ok(await this.store.dropUnverified()))).ok;
    if (!this.isVerified) return;
    const moved = this.campaign()?.moved;
    if (moved && moved.from === this.server())
      await this.updateSeat({ server: moved.to, serverKey: undefined });
    if (this.isGm() && !this.hasOfferedHeld) {
      const offered = await catchAsResult(async () => ok(await this.store.offerHeld()));
      this.hasOfferedHeld = offered.ok;
      if (offered.ok && offered.value) void this.sync.syncNow();
    }
    await this.publishDerived();
  }

  /** Stores the changes that `publishDerived` computes. The next action or sync retries a failure. */
  private async publishDerived(): Promise<void> {
    const state = this.state();
    const derived = attempt(() => publishDerived(this.commandContext(state)));
    if (!derived.ok || derived.value.length === 0) return;
    // Without this key, changes that the server refuses would be written again after every sync.
    const key = canonicalJson([
      derived.value,
      state.view('encounter', derived.value[0]?.entity ?? '')?.stamps['gm'],
    ]);
    if (key === this.lastPublished) return;
    if ((await catchAsResult(() => this.perform((context) => runCommand(() => derived.value, context)))).ok)
      this.lastPublished = key;
  }
}
