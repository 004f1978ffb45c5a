import { situationOf } from '../../src/domain/campaign/encounter/queries/situation.js';
import { switchChip } from '../../src/domain/campaign/modifiers/chip-commands.js';
import { chipsOf } from '../../src/domain/campaign/modifiers/chips.js';
import { createModifier } from '../../src/domain/campaign/modifiers/modifier-commands.js';
import {
  createResource,
  editResource,
  spendResource,
} from '../../src/domain/campaign/resources/resource-commands.js';
import { resourcesOf } from '../../src/domain/campaign/resources/resource-queries.js';
import { editSkill } from '../../src/domain/campaign/sheet/sheet-commands.js';
import { endCondition, giveCondition } from '../../src/domain/campaign/workflows/own-state.js';
import { rest } from '../../src/domain/campaign/workflows/rest.js';
import { rollOnServer } from '../../src/domain/campaign/workflows/roll-on-server.js';

/** What belongs to a secret NPC is named so that the check for leaks finds it. */
const nameFor = ({ character, secret }, name) => (character.audience === 'gm' ? secret : name);

const resourceOf = ({ session, character, pick }) => pick(resourcesOf(session.state(), character.id));

function spend(actor) {
  const resource = resourceOf(actor);
  return resource && spendResource(resource.id, actor.pick([1, 1, 2, -1]));
}

function addResource(actor) {
  const refills = [
    { when: actor.pick(['short-rest', 'long-rest', 'turn']), amount: actor.pick(['all', 'half', 1]) },
  ];
  const fields = actor.chance(0.5) ? { maximum: 4, refills } : { maximum: null, refills: [] };
  return createResource(actor.character.id, { name: nameFor(actor, 'Slots'), ...fields });
}

/** Actions on a character's modifiers, resources, attacks and conditions. */
export const PLAY_ACTIONS = [
  addResource,
  addResource,
  spend,
  spend,
  (actor) => {
    const resource = resourceOf(actor);
    return resource?.maximum && editResource(resource.id, { maximum: 1 + actor.below(6) });
  },
  (actor) =>
    createModifier(actor.character.id, {
      name: nameFor(actor, 'Bless'),
      value: actor.pick(['+1d4', '-2', 'adv']),
      scope: { kinds: [], only: null },
      lifetime: actor.pick(['next-roll', 'until-off', 'effect']),
      on: true,
    }),
  ({ session, character, pick }) => {
    const chip = pick(chipsOf(session.state(), situationOf(session.state(), character.id)));
    return chip && switchChip(character.id, chip, !chip.on);
  },
  (actor) => {
    const [{ skill }, resource] = [actor, resourceOf(actor)];
    const damage = [{ expression: '1d8', type: 'fire' }];
    const extras = [{ name: nameFor(actor, 'Smite'), expression: '2d8', type: '' }];
    return (
      skill &&
      editSkill(skill.id, { damage, extras, cost: resource ? { resource: resource.id, amount: 1 } : null })
    );
  },
  ({ skill }) => skill && rollOnServer({ skillId: skill.id }),
  (actor) => giveCondition(actor.character.id, nameFor(actor, actor.pick(['Poisoned', 'Bless']))),
  ({ session, character, pick }) => {
    const effect = pick(situationOf(session.state(), character.id).effects);
    return effect && endCondition(character.id, effect.id);
  },
  ({ character, pick }) => rest([character.id], pick(['short', 'long'])),
].map((action) => (actor) => actor.character && action(actor));
