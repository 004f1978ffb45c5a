import { computed, effect, signal, untracked, type Signal } from '@angular/core';
import type { CampaignEncounter } from '../../../../domain/campaign/encounter/model/layers.js';
import { currentEncounter } from '../../../../domain/campaign/encounter/queries/current-encounter.js';
import {
  MAGIC_RESISTANCE,
  proposalsIn,
  type Proposal,
  type ProposalChoices,
} from '../../../../domain/campaign/encounter/queries/proposals.js';
import { endCalls } from '../../../../domain/campaign/rolls/call-commands.js';
import { calledBy, currentCall } from '../../../../domain/campaign/rolls/call-queries.js';
import type { LoggedRoll } from '../../../../domain/campaign/rolls/logged-roll.js';
import { strikeRoll } from '../../../../domain/campaign/rolls/strike-commands.js';
import {
  applyProposals,
  callForResistance,
  dismissProposals,
  needsEffect,
  nextTurnAfter,
  resistanceRequest,
  riderRequest,
} from '../../../../domain/campaign/workflows/settle-proposals.js';
import type { Command } from '../../../../domain/changes/command.js';
import type { Result } from '../../../../domain/result.js';
import type { OutcomeSwitch } from '../../../../domain/rulesets/attack-rules.js';
import { AimedRolls } from '../../../data/session/aimed-rolls.js';
import type { CampaignSession } from '../../../data/session/campaign-session.js';
import { Queue } from '../../../data/storage/queue.js';
import type { Notices } from '../../../ui/notices.js';

/** The attacks that wait for the GM's decision. It rolls the monsters' saves, and calls on the players for theirs. */
export class ProposalController {
  private readonly rolls = signal<AimedRolls | undefined>(undefined);
  private readonly choices = signal<ProposalChoices>({});
  /** The keys of the proposals and attacks for which this device has already rolled or called. */
  private readonly handled = new Set<string>();
  private calledAttack: string | undefined;
  private readonly rolling = new Queue();

  private readonly all = computed(() => {
    const [encounter, rolls] = [this.encounter(), this.rolls()?.entries()];
    return encounter && rolls ? proposalsIn(this.session().state(), encounter, rolls, this.choices()) : [];
  });
  readonly open = computed(() => this.all().filter(({ isOver }) => !isOver), {
    equal: (a, b) => a.length + b.length === 0,
  });
  /** Those that *Apply all* settles. */
  readonly decided = computed(() =>
    this.open()
      .filter(({ state }) => state === 'ready' || state === 'miss')
      .filter((each) => !needsEffect(each)),
  );

  /** Must be called in an injection context. */
  constructor(
    private readonly session: Signal<CampaignSession>,
    private readonly encounter: Signal<CampaignEncounter | undefined>,
    private readonly notices: Notices,
  ) {
    const since = computed(() => (session().isGm() ? encounter()?.created : undefined));
    effect((onCleanup) => {
      const time = since();
      const rolls = time === undefined ? undefined : new AimedRolls(session().rolls, time);
      this.rolls.set(rolls);
      onCleanup(() => rolls?.close());
    });
    effect(() => {
      const waiting = this.rolls()?.isLoaded()
        ? this.open().filter(({ state }) => state === 'needs-roll')
        : [];
      if (waiting.length > 0) untracked(() => this.getRolls(waiting));
    });
    effect(() => this.endSpentCall());
  }

  private get id(): string {
    return this.encounter()?.id ?? '';
  }

  /** Magic Resistance changes the dice, so switching it rolls the save again. */
  async toggle(proposal: Proposal, { key, on }: OutcomeSwitch): Promise<void> {
    this.choices.update((all) => ({ ...all, [proposal.key]: { ...all[proposal.key], [key]: !on } }));
    if (key !== MAGIC_RESISTANCE || proposal.saves.length === 0) return;
    this.handled.add(proposal.key);
    const struck = await this.session().run((context) =>
      proposal.saves.flatMap((save) => strikeRoll(save, true)(context)),
    );
    if (this.notices.check(struck)) await this.roll({ ...proposal, resistsMagic: !on });
  }

  roll(proposal: Proposal): Promise<void> {
    this.handled.add(proposal.key);
    return this.rolling.run(async () => {
      const [session, encounter] = [this.session(), this.encounter()];
      const request = encounter && resistanceRequest(session.state(), encounter, proposal);
      if (request) this.notices.check(request.ok ? await session.roller.rollAsGiven(request.value) : request);
    });
  }

  /** A hit that forces a save goes on to that, as a proposal of its own. */
  async apply(proposals: readonly Proposal[]): Promise<Result<unknown>> {
    const done = await this.settle(applyProposals(this.id, proposals));
    const [session, encounter] = [this.session(), this.encounter()];
    const riders =
      done.ok && encounter
        ? proposals.flatMap((each) => riderRequest(session.state(), encounter, each) ?? [])
        : [];
    for (const request of riders)
      void this.rolling.run(async () =>
        this.notices.check(request.ok ? await session.roller.rollAsGiven(request.value) : request),
      );
    return done;
  }

  dismiss(proposals: readonly Proposal[]): Promise<Result<unknown>> {
    return this.settle(dismissProposals(this.id, proposals));
  }

  nextTurn(): Command {
    return nextTurnAfter(this.id, this.all());
  }

  private async settle(command: Command): Promise<Result<unknown>> {
    const done = await this.session().run(command);
    this.notices.check(done);
    return done;
  }

  /** Ends a call for a save once its attack, which this device has seen open, is settled, struck out or over. */
  private endSpentCall(): void {
    const state = this.session().state();
    const attack = currentCall(state)?.resists;
    const isCurrent = currentEncounter(state)?.id === this.encounter()?.id;
    if (!attack || !isCurrent || this.rolls()?.isLoaded() === false) return;
    if (this.open().some((each) => each.attack === attack)) this.calledAttack = attack;
    else if (this.calledAttack === attack) {
      this.calledAttack = undefined;
      untracked(() => void this.session().run(endCalls));
    }
  }

  /** A GM's own attack is left to the device that rolled it, so that two devices do not both roll its saves. */
  private getRolls(all: readonly Proposal[]): void {
    const { roller, state: current } = this.session();
    const state = current();
    const isPlayers = ({ author }: LoggedRoll): boolean => state.get('member', author)?.role !== 'gm';
    const waiting = all.filter(({ roll }) => isPlayers(roll) || roller.hasRolled(roll.record));
    if (!roller.usesRealDice())
      for (const proposal of waiting)
        if (!proposal.isPlayers && !this.handled.has(proposal.key)) void this.roll(proposal);
    const players = waiting.filter((each) => each.isPlayers);
    const wasCalled = (attack: string): boolean =>
      this.handled.has(attack) || state.list('call').some(({ resists }) => resists === attack);
    const first = players.find(({ attack }) => !wasCalled(attack));
    if (!first || currentEncounter(state)?.id !== this.id) return;
    // There is one call at a time, and a player's attack never replaces one of the GM's that is still being answered.
    const call = currentCall(state);
    const isAnswered = !call || calledBy(state, call).every(({ answer }) => answer);
    if (
      call?.resists ? all.some(({ attack }) => attack === call.resists) : !isAnswered && isPlayers(first.roll)
    )
      return;
    this.handled.add(first.attack);
    const others = players.filter((each) => each !== first && each.attack === first.attack);
    void this.settle(callForResistance([first, ...others]));
  }
}
