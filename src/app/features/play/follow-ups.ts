import { computed, signal, type Signal } from '@angular/core';
import { attackOf, boostOf, boostRequest, damageRequest } from '../../../domain/campaign/rolls/follow-up.js';
import { isStruck, type LoggedRoll } from '../../../domain/campaign/rolls/logged-roll.js';
import type { RollRequest } from '../../../domain/campaign/rolls/roll-request.js';
import { rollKindOf } from '../../../domain/campaign/sheet/skill-roll-kind.js';
import { affectCharacter } from '../../../domain/campaign/workflows/own-state.js';
import type { Result } from '../../../domain/result.js';
import type { CampaignSession } from '../../data/session/campaign-session.js';
import { readPreference, writePreference } from '../../device/preference.js';
import type { Notices } from '../../ui/notices.js';

/** After this long an offer gives way at the next change. The log can still bring a hit back. */
const OFFERED_FOR = 3 * 60_000;

/** The roll that the Roll tab shows, and what can follow it: damage, a point or healing. */
export class FollowUps {
  /** The roll whose damage or healing is no longer on offer. */
  private readonly settled = signal<string | undefined>(undefined);

  /** A follow-up that was undone gives way to the roll that it followed. */
  readonly shown = computed(() => {
    const { roller, rolls, me, state } = this.session;
    const latest = roller.recalled() ?? roller.latest() ?? rolls.newestBy((author) => author === me().id);
    const followed =
      latest?.record.followUp &&
      isStruck(state(), latest) &&
      rolls.recent().find(({ id }) => id === latest.record.followUp?.roll);
    const roll = followed && !isStruck(state(), followed) ? followed : latest;
    return roll && { ...roll, struck: isStruck(state(), roll) };
  });

  private readonly open = computed(() => {
    const roll = this.shown();
    if (!roll || roll.struck || roll.record.character?.id !== this.character()) return undefined;
    const isRecalled = roll.id === this.session.roller.recalled()?.id;
    const isSettled = roll.id === (this.settled() ?? readPreference(this.settledKey));
    return isRecalled || Date.now() - roll.record.at < OFFERED_FOR
      ? { roll, isSettled: isSettled && !isRecalled }
      : undefined;
  });

  readonly attack = computed(() => {
    const { roll, isSettled } = this.open() ?? {};
    const skill = roll && !isSettled && attackOf(this.session.state(), this.session.me(), roll);
    return skill ? { roll, skill } : undefined;
  });

  readonly boost = computed(() => {
    const { roll } = this.open() ?? {};
    return roll && boostOf(this.session.state(), this.session.me(), roll);
  });

  readonly healing = computed(() => {
    const [{ roll, isSettled } = {}, state] = [this.open(), this.session.state()];
    const skill =
      roll && !isSettled && !roll.record.followUp && state.get('skill', roll.record.skill?.id ?? '');
    return !!skill && roll.record.total > 0 && rollKindOf(state, skill, roll.record.definition) === 'healing';
  });

  constructor(
    private readonly session: CampaignSession,
    private readonly notices: Notices,
    private readonly character: Signal<string | undefined>,
  ) {}

  private get settledKey(): string {
    return `settled.${this.session.id}`;
  }

  settle({ id }: LoggedRoll): void {
    this.settled.set(id);
    this.session.roller.recalled.set(undefined);
    writePreference(this.settledKey, id);
  }

  rollDamage(roll: LoggedRoll, extras: readonly string[]): Promise<void> {
    return this.roll(damageRequest(this.session.state(), this.session.me(), roll, extras));
  }

  spendPoint(roll: LoggedRoll): Promise<void> {
    return this.roll(boostRequest(this.session.state(), this.session.me(), roll));
  }

  async heal(roll: LoggedRoll): Promise<void> {
    const { character, total: amount } = roll.record;
    const done = await this.session.run(affectCharacter(character?.id ?? '', { op: 'heal', amount }));
    if (this.notices.offerUndo(done, `${character?.name} healed ${amount}.`).ok) this.settle(roll);
  }

  private async roll(request: Result<RollRequest>): Promise<void> {
    if (this.notices.check(request)) this.notices.checkRoll(await this.session.roller.roll(request.value));
  }
}
