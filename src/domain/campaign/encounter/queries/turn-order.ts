import type { Actor } from '../../../changes/audience.js';
import type { CampaignState } from '../../../changes/campaign-state.js';
import type { FightRules } from '../../../rulesets/fight-rules.js';
import { dueRound, roundsLeft } from '../../../turn-order/effect-clock.js';
import { effectsOn } from '../../../turn-order/effects.js';
import type { Combatant, Effect, Encounter } from '../../../turn-order/encounter.js';
import { countOf, hitPointsOf, type DueSave, type Vitals } from '../../../vitals.js';
import { rulesetOf } from '../../roster/campaign-queries.js';
import { controlsCharacter } from '../../sheet/character-kind.js';
import { fullTurnOrder, hiddenRows } from '../model/full-turn-order.js';
import { detailsOf, withoutSecrets, type CampaignEncounter } from '../model/layers.js';
import { passTurn, takeTurnBack } from '../model/turn-steps.js';
import { healthWord } from './health.js';
import { labelsOf } from './labels.js';
import { characterOf, vitalsIn } from './stats.js';

export interface ShownEffect extends Pick<Effect, 'id' | 'name'> {
  readonly roundsLeft?: number;
  /** Such as "until the end of Ann’s turn in round 3". */
  readonly until?: string;
}

export interface CombatantView extends Combatant {
  /** The display name, numbered if it is shared, such as "Orc 2". */
  readonly label: string;
  readonly isOwn: boolean;
  readonly mayEdit: boolean;
  readonly hidden: boolean;
  /** Absent if the viewer may see only the `health` word. */
  readonly vitals?: Vitals;
  readonly health: string;
  readonly effects: readonly ShownEffect[];
  /** Short labels for the combatant's effects and counters, such as "Stunned 2". */
  readonly marks: readonly string[];
  /** Whether this is a character at 0 hit points, in a ruleset with death saves. */
  readonly isDying: boolean;
  /** An effect that should end because of 0 hit points or another condition, with that cause. */
  readonly broken?: Pick<Effect, 'id' | 'name'> & { readonly cause: string };
  readonly saves: readonly (DueSave & { readonly name: string })[];
  /** Recurring damage, such as bleeding, that has not yet been applied this round. */
  readonly dueDamage?: { readonly name: string; readonly amount: number; readonly once: string };
}

export interface TurnOrder {
  readonly combatants: readonly CombatantView[];
  readonly round: number;
  readonly started: boolean;
  readonly now?: CombatantView;
  readonly next?: CombatantView;
  readonly canGoOn: boolean;
  readonly canGoBack: boolean;
}

/** A spectator, who has a player's view and owns no characters. */
export const ONLOOKER: Actor = { id: '', role: 'player' };

/** An encounter as one member sees it. A player's view never uses GM-only data, even on a GM's device. */
export function turnOrderOf(state: CampaignState, whole: CampaignEncounter, viewer: Actor): TurnOrder {
  const isGm = viewer.role === 'gm';
  const encounter = isGm ? whole : withoutSecrets(whole);
  const order = fullTurnOrder(encounter);
  const rules = rulesetOf(state).fight;
  const labels = labelsOf(state, encounter);
  const unseen = new Set(hiddenRows(encounter).map(({ id }) => id));
  const started = order.phase !== 'setup';

  const combatants = order.combatants.map((combatant, index): CombatantView => {
    const { id } = combatant;
    const character = characterOf(state, encounter, combatant);
    const vitals = isGm || character ? vitalsIn(state, encounter, combatant) : undefined;
    const effects = effectsOn(order, id).map((effect) => shownEffect(effect, order, labels));
    const hasActed = started && index <= order.activeIndex && !combatant.defeated;
    return {
      ...combatant,
      label: labels.get(id) as string,
      isOwn: !isGm && character?.owner === viewer.id,
      mayEdit: !encounter.ended && controlsCharacter(viewer, character),
      hidden: encounter.onTable ? unseen.has(id) : detailsOf(encounter, id).hidden === true,
      vitals,
      health: vitals ? healthWord(vitals, rules) : (encounter.health[id] ?? ''),
      effects,
      broken: vitals && brokenAmong(effects, vitals, rules),
      marks: [
        ...(vitals ? counterMarks(vitals, rules) : []),
        ...effects.map(({ name, roundsLeft }) => (roundsLeft ? `${name} ${roundsLeft}` : name)),
      ],
      isDying: Boolean(rules.deathSaves && combatant.characterId && vitals && hitPointsOf(vitals) === 0),
      saves: (vitals?.saves ?? []).flatMap((save) =>
        effects.filter((effect) => effect.id === save.effect).map(({ name }) => ({ ...save, name })),
      ),
      dueDamage:
        vitals && hasActed ? dueDamage(vitals, rules, `${encounter.id} ${order.roundNumber}`) : undefined,
    };
  });

  const passed = passTurn(encounter, order);
  const following =
    passed.ok && passed.value.encounter.phase !== 'setup' ? passed.value.encounter : undefined;
  return {
    combatants,
    round: order.roundNumber,
    started,
    now: started ? combatants[order.activeIndex] : undefined,
    next: following && combatants[following.activeIndex],
    canGoOn: passed.ok,
    canGoBack: takeTurnBack(encounter, order).ok,
  };
}

function shownEffect({ id, name, ends }: Effect, order: Encounter, labels: Map<string, string>): ShownEffect {
  if (!ends) return { id, name };
  const anchor = labels.get(ends.anchor);
  const until = `until the ${ends.edge} of ${anchor ? `${anchor}’s` : 'a'} turn in round ${dueRound(order, ends)}`;
  return { id, name, roundsLeft: roundsLeft(order, ends), until };
}

/** Omits a wound level if no hit points are tracked, since the health word already shows that level. */
function counterMarks(vitals: Vitals, { counters }: FightRules): string[] {
  const hasFigures = vitals.maximum !== undefined || vitals.damage > 0;
  return counters.flatMap(({ key, name, levels }) => {
    const count = countOf(vitals, key);
    return count === 0 || (levels && !hasFigures) ? [] : (levels?.[count - 1] ?? `${name} ${count}`);
  });
}

function brokenAmong(
  effects: readonly ShownEffect[],
  vitals: Vitals,
  rules: FightRules,
): CombatantView['broken'] {
  for (const { id, name } of effects) {
    const brokenBy = rules.conditions.find((condition) => condition.name === name)?.brokenBy;
    const cause =
      hitPointsOf(vitals) === 0
        ? `0 ${rules.healthName}`
        : effects.find((other) => brokenBy?.includes(other.name))?.name;
    if (brokenBy && cause) return { id, name, cause };
  }
  return undefined;
}

function dueDamage(vitals: Vitals, { counters }: FightRules, once: string): CombatantView['dueDamage'] {
  const counter = counters.find(({ key, hurtsEachRound }) => hurtsEachRound && countOf(vitals, key) > 0);
  if (!counter || vitals.applied.includes(once)) return undefined;
  return { name: counter.name, amount: countOf(vitals, counter.key), once };
}
