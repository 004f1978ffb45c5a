import type { Actor } from '../../changes/audience.js';
import type { CampaignState } from '../../changes/campaign-state.js';
import { attempt, fail, ResultError, unwrap, type Result } from '../../result.js';
import { adjustRoll, targetOf } from '../../rulesets/adjust.js';
import { parseDice } from '../../rulesets/define.js';
import { optionsFor } from '../../rulesets/form.js';
import { readModifier, withModifiers } from '../../rulesets/modifiers.js';
import type { Resource } from '../resources/resource-kind.js';
import { resourceNamed } from '../resources/resource-queries.js';
import { rulesetOf } from '../roster/campaign-queries.js';
import { controlsCharacter } from '../sheet/character-kind.js';
import { readFormula } from '../sheet/formula.js';
import type { Skill } from '../sheet/skill-kind.js';
import { currentCall } from './call-queries.js';
import { spentFor } from './complete-request.js';
import { isStruck, type LoggedRoll } from './logged-roll.js';
import { jointTotalOf } from './roll-record.js';
import type { RollRequest } from './roll-request.js';

/** The skill whose damage can follow this roll, if any. */
export function attackOf(state: CampaignState, actor: Actor, roll: LoggedRoll): Skill | undefined {
  const skill = state.get('skill', roll.record.skill?.id ?? '');
  return skill?.damage && !roll.record.followUp?.hit && mayFollow(state, actor, roll) ? skill : undefined;
}

/** The resource that can buy another die for this roll, if any. */
export function boostOf(state: CampaignState, actor: Actor, roll: LoggedRoll): Resource | undefined {
  const { id, play } = rulesetOf(state);
  const { character, definition, followUp } = roll.record;
  if (!play.boost || !character || !(definition.ruleset === id || followUp)) return undefined;
  return mayFollow(state, actor, roll) ? resourceNamed(state, character.id, play.boost.resource) : undefined;
}

function mayFollow(state: CampaignState, actor: Actor, roll: LoggedRoll): boolean {
  const character = state.get('character', roll.record.character?.id ?? '');
  return (
    roll.author === actor.id && !!character && controlsCharacter(actor, character) && !isStruck(state, roll)
  );
}

function cannotFollow(message: string): never {
  throw new ResultError(fail('cannot-follow', message));
}

/** The damage of a hit with the named extras, as one roll. After a critical hit, all its dice are doubled. */
export function damageRequest(
  state: CampaignState,
  actor: Actor,
  roll: LoggedRoll,
  extraNames: readonly string[],
): Result<RollRequest> {
  return attempt(() => {
    const skill = attackOf(state, actor, roll);
    const [first, ...others] = skill?.damage ?? [];
    if (!skill || !first) return cannotFollow('Damage follows your own roll of a skill that has damage.');
    const extras = [...new Set(extraNames)].map(
      (name) =>
        skill.extras?.find((each) => each.name === name) ??
        cannotFollow(`${skill.name} has no extra “${name}”.`),
    );
    const { id, record, visibility } = roll;
    const ruleset = rulesetOf(state);
    const added = [
      ...others.map((part) => ({ ...part, name: part.type || ruleset.play.damageName })),
      ...extras,
    ];
    const own = readFormula(
      { ruleset: ruleset.id },
      { ...first, options: optionsFor(ruleset, first.expression, {}) },
    );
    const adjusted = unwrap(adjustRoll(unwrap(own), { critical: record.marks.includes('crit') }));
    return {
      definition: unwrap(
        withModifiers(
          adjusted,
          added.map(({ name, expression }) => ({ name, value: expression })),
        ),
      ),
      character: record.character,
      skill,
      visibility,
      followUp: { roll: id, hit: { total: jointTotalOf(record), marks: record.marks } },
      damageTypes: typesOf(ruleset.id, first.type, added),
      spent: spentFor(
        state,
        extras.flatMap(({ cost }) => cost ?? []),
      ),
    };
  });
}

/** Dice that join one pool cannot be told apart afterwards, so such damage has no type unless all of it has the same. */
function typesOf(
  ruleset: string,
  first: string,
  added: readonly { expression: string; type: string }[],
): string[] {
  const isMixedIn = added.some(
    ({ expression, type }) => type && type !== first && unwrap(readModifier(ruleset, expression)).settings,
  );
  return isMixedIn ? [] : [first, ...added.map(({ type }) => type)];
}

/** Buys a die with a point after the roll has been seen. The new total also counts as the answer to a call. */
export function boostRequest(state: CampaignState, actor: Actor, roll: LoggedRoll): Result<RollRequest> {
  return attempt(() => {
    const resource =
      boostOf(state, actor, roll) ??
      cannotFollow('A point can be spent on your own roll, if its character has that resource.');
    const { id, record, visibility, action } = roll;
    const target = targetOf(record.definition);
    const dice = unwrap(parseDice(rulesetOf(state).play.boost?.dice ?? ''));
    const call = currentCall(state);
    return {
      definition: {
        ...dice,
        label: record.definition.label ?? record.definition.expression,
        ...(target !== undefined && { adjustments: { target } }),
      },
      character: record.character,
      skill: record.skill,
      visibility,
      callId: call?.answers.some((answer) => answer.action === action) ? call.id : undefined,
      followUp: { roll: id, before: jointTotalOf(record), hit: record.followUp?.hit },
      spent: spentFor(state, [{ resource: resource.id, amount: 1 }]),
    };
  });
}
