import { computed, effect, signal, untracked, type Signal } from '@angular/core';
import {
  applyProposals,
  callForResistance,
  dismissProposals,
  nextTurnAfter,
  resistanceRequest,
} from '../../../../domain/campaign/encounter/commands/proposals.js';
import type { CampaignEncounter } from '../../../../domain/campaign/encounter/model/layers.js';
import { currentEncounter } from '../../../../domain/campaign/encounter/queries/current-encounter.js';
import {
  MAGIC_RESISTANCE,
  proposalsIn,
  type Proposal,
  type ProposalChoices,
} from '../../../../domain/campaign/encounter/queries/proposals.js';
import { endCalls } from '../../../../domain/campaign/rolls/call-commands.js';
import { currentCall } from '../../../../domain/campaign/rolls/call-queries.js';
import type { Command } from '../../../../domain/changes/command.js';
import type { Result } from '../../../../domain/result.js';
import type { OutcomeSwitch } from '../../../../domain/rulesets/attack-rules.js';
import type { AimedRolls } from '../../../data/session/aimed-rolls.js';
import type { CampaignSession } from '../../../data/session/campaign-session.js';
import { Queue } from '../../../data/storage/queue.js';
import type { Notices } from '../../../ui/notices.js';

/** The attacks that wait for the GM's decision. It rolls the monsters' saves, and calls on the players for theirs. */
export class ProposalController {
  private readonly rolls = signal<AimedRolls | undefined>(undefined);
  private readonly choices = signal<ProposalChoices>({});
  /** The keys of the proposals and attacks for which this device has already rolled or called. */
  private readonly handled = new Set<string>();
  private readonly rolling = new Queue();

  private readonly all = computed(() => {
    const [encounter, rolls] = [this.encounter(), this.rolls()?.entries()];
    return encounter && rolls ? proposalsIn(this.session().state(), encounter, rolls, this.choices()) : [];
  });
  readonly open = computed(() => this.all().filter(({ isOver }) => !isOver), {
    equal: (a, b) => a.length + b.length === 0,
  });
  /** Those that *Apply all* settles. */
  readonly decided = computed(() => this.open().filter(({ state }) => state === 'ready' || state === 'miss'));

  /** Must be called in an injection context. */
  constructor(
    private readonly session: Signal<CampaignSession>,
    private readonly encounter: Signal<CampaignEncounter | undefined>,
    private readonly notices: Notices,
  ) {
    const since = computed(() => (session().isGm() ? encounter()?.created : undefined));
    effect((onCleanup) => {
      const time = since();
      const rolls = time === undefined ? undefined : session().rolls.openAimed(time);
      this.rolls.set(rolls);
      onCleanup(() => rolls?.close());
    });
    effect(() => {
      const waiting = this.rolls()?.isLoaded()
        ? this.open().filter(({ state }) => state === 'needs-roll')
        : [];
      if (waiting.length > 0) untracked(() => this.getRolls(waiting));
    });
  }

  private get id(): string {
    return this.encounter()?.id ?? '';
  }

  /** Magic Resistance changes the dice, so switching it rolls the save again. */
  toggle(proposal: Proposal, { key, on }: OutcomeSwitch): void {
    this.choices.update((all) => ({ ...all, [proposal.key]: { ...all[proposal.key], [key]: !on } }));
    if (key === MAGIC_RESISTANCE && proposal.state !== 'needs-roll')
      void this.roll({ ...proposal, resistsMagic: !on });
  }

  roll(proposal: Proposal): Promise<void> {
    this.handled.add(proposal.key);
    return this.rolling.run(async () => {
      const [session, encounter] = [this.session(), this.encounter()];
      const request = encounter && resistanceRequest(session.state(), encounter, proposal);
      if (request) this.notices.check(request.ok ? await session.roller.rollAsGiven(request.value) : request);
    });
  }

  apply(proposals: readonly Proposal[]): Promise<Result<unknown>> {
    return this.settle(applyProposals(this.id, proposals));
  }

  dismiss(proposals: readonly Proposal[]): Promise<Result<unknown>> {
    return this.settle(dismissProposals(this.id, proposals));
  }

  nextTurn(): Command {
    return nextTurnAfter(this.id, this.all());
  }

  /** The call ends in an action of its own, since an action with a call in it cannot be undone. */
  private async settle(command: Command): Promise<Result<unknown>> {
    const session = this.session();
    const asked = currentCall(session.state())?.resists;
    const isOpen = (): boolean => this.open().some(({ attack }) => attack === asked);
    const wasOpen = isOpen();
    const done = await session.run(command);
    if (this.notices.check(done) && wasOpen && !isOpen()) await session.run(endCalls);
    return done;
  }

  private getRolls(waiting: readonly Proposal[]): void {
    const { roller, state } = this.session();
    if (!roller.usesRealDice())
      for (const proposal of waiting)
        if (!proposal.isPlayers && !this.handled.has(proposal.key)) void this.roll(proposal);
    const players = waiting.filter(({ isPlayers }) => isPlayers);
    // There is one call at a time, so the next attack's waits until the players have answered.
    const asked = currentCall(state())?.resists;
    const [first] = players.filter(({ attack }) => !this.handled.has(attack));
    if (!first || players.some(({ attack }) => attack === asked) || currentEncounter(state())?.id !== this.id)
      return;
    this.handled.add(first.attack);
    const others = players.filter((each) => each !== first && each.attack === first.attack);
    void this.session()
      .run(callForResistance([first, ...others]))
      .then((done) => this.notices.check(done));
  }
}
