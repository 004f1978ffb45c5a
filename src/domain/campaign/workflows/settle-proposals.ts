import type { CampaignState } from '../../changes/campaign-state.js';
import { existing, type Command } from '../../changes/command.js';
import { attempt, fail, ResultError, unwrap, type Result } from '../../result.js';
import { withModifiers } from '../../rulesets/modifiers.js';
import type { Combatant } from '../../turn-order/encounter.js';
import { batched } from '../command-batch.js';
import { actionRollRequest, saveOfAttack, saveRollRequest } from '../encounter/commands/action-requests.js';
import { dealCritical, dealHarm } from '../encounter/commands/deal-damage.js';
import { nextTurn } from '../encounter/commands/encounter.js';
import { spendUse } from '../encounter/commands/uses.js';
import { inFight, type FightWriter } from '../encounter/commands/writer.js';
import type { CampaignEncounter } from '../encounter/model/layers.js';
import { actionsIn } from '../encounter/queries/combatant-actions.js';
import { MAGIC_RESISTANCE, type Proposal } from '../encounter/queries/proposals.js';
import { placeInFight } from '../encounter/queries/situation.js';
import { callForRoll } from '../rolls/call-commands.js';
import type { RollRequest } from '../rolls/roll-request.js';
import { rulesetOf } from '../roster/campaign-queries.js';

/** Applies proposals as one action. Each sees what those before it have done, and counts once on any device. */
export function applyProposals(id: string, proposals: readonly Proposal[]): Command {
  return batched((batch) => {
    for (const proposal of proposals) {
      const { key, target, harm, spends } = proposal;
      batch.run(
        settle(id, proposal, harm?.damage || harm?.wound ? '' : 'no harm', (writer) =>
          dealHarm(writer, writer.combatant(target.id), harm ?? {}, key),
        ),
      );
      if (spends) requireUse(batch.state, id, target, spends);
      if (spends) batch.run(spendUse(id, target.id, spends, 1, `${key} use`));
    }
  });
}

/** Two proposals can each have been offered the last use. */
function requireUse(state: CampaignState, id: string, target: Combatant, key: string): void {
  const trait = actionsIn(state, existing(state, 'encounter', id), target).find((each) => each.key === key);
  if (trait?.use && trait.use.left < 1)
    throw new ResultError(
      fail('none-left', `${target.name} has not enough ${trait.name} left for all of these.`),
    );
}

/** Settles proposals whose result is an effect, in the action that gives it. */
export function settledByEffect(id: string, proposals: readonly Proposal[]): Command {
  return (context) => proposals.flatMap((proposal) => settle(id, proposal, '')(context));
}

/** Whether all that is left of a proposal is an effect for the GM to choose. */
export function needsEffect({ state, harm, hasFailedSave, roll, action }: Proposal): boolean {
  return state === 'needs-damage'
    ? roll.record.aim?.hasNoDamage === true && !action?.save
    : hasFailedSave === true && !harm;
}

/** The save that a hit forces on its target, as a roll of its own, if the attack has one. */
export function riderRequest(
  state: CampaignState,
  fight: CampaignEncounter,
  { roll, action, target, state: outcome }: Proposal,
): Result<RollRequest> | undefined {
  const attacker = placeInFight(fight, roll.record.character?.id ?? '')?.combatant;
  if (!attacker || !action?.save || !roll.record.aim?.isAttack || outcome === 'miss') return undefined;
  return actionRollRequest(state, fight, attacker, saveOfAttack(action), {
    aiming: { targets: [target.id] },
    visibility: 'private',
    extras: [],
  });
}

export function dismissProposals(id: string, proposals: readonly Proposal[]): Command {
  return (context) => proposals.flatMap((proposal) => settle(id, proposal, 'dismissed')(context));
}

/** Passes the turn, and settles the misses among the proposals, so that a later change of AC cannot make them hits. */
export function nextTurnAfter(id: string, proposals: readonly Proposal[]): Command {
  return (context) => {
    const settled = existing(context.state, 'encounter', id).secret?.settled;
    const misses = proposals.filter(({ state, key }) => state === 'miss' && !settled?.includes(key));
    return [...misses.flatMap((miss) => settle(id, miss, '')(context)), ...nextTurn(id)(context)];
  };
}

/** Deals the numbers of the ruleset's `criticalForm` as one action, and settles the proposal that led to it. */
export function applyCritical(
  id: string,
  target: string,
  numbers: Readonly<Record<string, number>>,
  proposal?: Proposal,
): Command {
  const deal = (writer: FightWriter): void =>
    dealCritical(writer, writer.combatant(target), numbers, proposal?.key);
  return proposal
    ? settle(id, proposal, Object.values(numbers).some(Boolean) ? '' : 'no harm', deal)
    : inFight(id, deal);
}

/** `verdict` is for the history, where the harm does not tell what happened. */
function settle(
  id: string,
  { key, source }: Proposal,
  verdict: string,
  deal?: (writer: FightWriter) => void,
): Command {
  return inFight(id, (writer) => {
    if (writer.encounter.secret?.settled?.includes(key))
      throw new ResultError(fail('already-settled', 'That attack has already been applied or dismissed.'));
    deal?.(writer);
    const summary = verdict && `${source.slice(0, 170).replace(/[\ud800-\udbff]$/, '')}: ${verdict}`;
    writer.write('gm', { type: 'encounter.proposal-settled', payload: { proposal: key, summary } });
  });
}

/** The save or resistance roll that a proposal waits for. */
export function resistanceRequest(
  state: CampaignState,
  fight: CampaignEncounter,
  { target, roll, attack, resistsMagic }: Proposal,
): Result<RollRequest> {
  return attempt(() => {
    const request = unwrap(saveRollRequest(state, fight, target, roll.record.save?.ability));
    const modifiers = resistsMagic ? [{ name: MAGIC_RESISTANCE, value: 'adv' }] : [];
    return { ...request, resists: attack, definition: unwrap(withModifiers(request.definition, modifiers)) };
  });
}

/** Calls on the players for the saves that these proposals of one attack wait for. The call names no DC or attacker. */
export function callForResistance(proposals: readonly [Proposal, ...Proposal[]]): Command {
  return (context) => {
    const [{ attack, roll }] = proposals;
    const ability = roll.record.save?.ability;
    const name = ability ? `${ability} save` : (rulesetOf(context.state).fight.attacks.soak?.name ?? '');
    const characters = proposals.flatMap(({ target }) => target.characterId ?? []);
    return callForRoll(name, characters, 'public', { resists: attack, ability })(context);
  };
}
