import { findCombatant } from '../turn-order/encounter.js';
import { ResultError, attempt, fail, unwrap, type Problem } from '../result.js';
import { canRead, privateAudienceOf, type Actor, type Audience } from '../changes/audience.js';
import { refuseOversized } from './bounds.js';
import { isCreation, kindOf, checkIntegrity, ROLL_LOG, type Change } from '../changes/change.js';
import type { Entities, Kind, Lookup } from '../changes/entity.js';
import type { PublicLayer } from './encounter/model/layers.js';
import { publicPayloads, secretPayloads } from './encounter/model/change-types.js';
import { readFormula } from './sheet/formula.js';
import { strikeIdOf, vitalsIdOf } from '../changes/hash.js';
import { isRetraction, type Payload, type ParsedChange } from './payloads.js';
import { readChange } from '../changes/versions.js';
import { altersAccess, mayPlay } from './rights.js';
import { CLOCK_CEILING, highestStamp } from '../changes/stamp.js';

export type Verdict =
  | { readonly status: 'admitted' }
  | { readonly status: 'refused'; readonly error: Problem }
  /** It may be admitted once the entity in `awaits` has arrived, or after an update. */
  | { readonly status: 'later'; readonly error: Problem; readonly awaits?: string };

/** Room for a run of changes past the clock's ceiling of which some were refused. */
const STAMP_SLACK = 1000;

const OPEN_TO_PLAYERS = /\.(initiative-set|effect-(added|extended|removed)|retracted)$/;

/**
 * The one judge of who may write what: a command asks before it stores, and the server asks again.
 * `actor` is whoever hands the change in. A GM is trusted, and may hand in anyone's.
 */
export function admit(change: Change, actor: Actor, campaign: Lookup): Verdict {
  const admission = new Admission(change, actor, campaign);
  const judged = attempt(() => admission.check());
  if (judged.ok) return { status: 'admitted' };
  const { error } = judged;
  if (error.code === 'not-found') return { status: 'later', error, awaits: admission.awaits };
  return { status: error.code === 'newer-change' ? 'later' : 'refused', error };
}

function requireThat(holds: boolean, message: string): void {
  if (!holds) throw new ResultError(fail('forbidden', message));
}

class Admission {
  awaits: string | undefined;
  private readonly isGm: boolean;

  constructor(
    private readonly change: Change,
    private readonly actor: Actor,
    private readonly campaign: Lookup,
  ) {
    this.isGm = actor.role === 'gm';
  }

  check(): void {
    const { change } = this;
    const damaged = checkIntegrity(change);
    if (damaged) throw new ResultError(damaged);
    requireThat(this.isGm || change.author === this.actor.id, 'A player can write only in their own name.');
    const parsed = unwrap(readChange(change));
    const kind = kindOf(change) as Kind;
    requireThat(
      (kind === 'roll') === (change.entity === ROLL_LOG),
      'Rolls, and only rolls, belong in the log.',
    );
    if (isCreation(parsed)) this.checkCreation(kind);
    if (isRetraction(parsed)) {
      requireThat(
        this.isGm || parsed.payload.author === this.actor.id,
        'A player can undo only their own actions.',
      );
    }
    requireThat(
      this.checkRights(kind, parsed).includes(change.audience),
      'That change has the wrong audience.',
    );
    if (change.stamp > CLOCK_CEILING && !this.isGm) this.checkStampBeyondClock(kind);
    const oversized = refuseOversized(change, parsed, this.campaign);
    if (oversized) throw new ResultError(oversized);
  }

  /** A GM may create again, as a snapshot. A player's ids carry their own, so none can claim another's. */
  private checkCreation(kind: Kind): void {
    const { entity } = this.change;
    if (kind === 'device' || (this.isGm && kind !== 'campaign')) return;
    requireThat(this.isGm || entity.startsWith(`${this.actor.id}-`), 'A player cannot create that.');
    requireThat(!this.campaign.view(kind, entity)?.value, 'That already exists.');
  }

  /** Returns the audiences that the change may have. */
  private checkRights(kind: Kind, parsed: ParsedChange): Audience[] {
    switch (kind) {
      case 'campaign':
      case 'member':
        return this.checkRoster(kind, parsed);
      case 'device':
      case 'invite':
      case 'seatRequest':
        if (parsed.type === 'device.created') return this.checkNewDevice(parsed.payload);
        requireThat(this.isGm, 'Only a GM can let people in.');
        return ['gm'];
      case 'access':
        // Only the server writes one, and it takes one back by its seal and not by admission.
        return [];
      case 'copy':
        requireThat(this.isGm, 'Only a GM can hand a character over.');
        return ['gm'];
      case 'token':
        return this.checkToken(parsed);
      case 'character':
        return this.checkCharacter(parsed);
      case 'skillGroup':
      case 'skill':
        return this.checkSheet(kind, parsed);
      case 'encounter':
        return this.checkEncounter(parsed);
      case 'vitals':
        return this.checkVitals(parsed);
      case 'creature':
        requireThat(this.isGm, 'Only a GM can change the bestiary.');
        if (parsed.type !== 'creature.created') this.need(kind, this.change.entity);
        return ['gm'];
      case 'call':
        return this.checkCall(parsed);
      case 'strike':
        return this.checkStrike(parsed.payload as Payload<'strike.set'>);
      case 'roll':
        return this.checkRoll((parsed.payload as Payload<'roll.made'>).character?.id);
    }
  }

  /** What the actor may not read is answered exactly like what does not exist. */
  private need<K extends Kind>(kind: K, id: string): Entities[K] {
    const value = this.campaign.view(kind, id)?.value;
    if (value && canRead(this.actor, value.audience)) return value;
    return this.missing(kind, id);
  }

  private missing(what: string, id: string): never {
    this.awaits = id;
    throw new ResultError(fail('not-found', `The ${what === 'skillGroup' ? 'group' : what} is not known.`));
  }

  private checkRoster(kind: 'campaign' | 'member', { type, payload }: ParsedChange): Audience[] {
    const { entity, campaign } = this.change;
    const renamesSelf =
      type === 'member.edited' && entity === this.actor.id && Object.keys(payload).join() === 'name';
    requireThat(this.isGm || renamesSelf, 'Only a GM can change the campaign and its members.');
    requireThat(kind === 'member' || entity === campaign, 'That is another campaign.');
    // When a server is healed, a removal goes first, so that there is no moment in which it does not hold.
    if (type.endsWith('.edited') && !altersAccess(this.change)) this.need(kind, entity);
    return ['all'];
  }

  /** A player's device may give a server back the devices that it has linked to its own seat. */
  private checkNewDevice({ member, via }: Payload<'device.created'>): Audience[] {
    if (this.isGm) return ['gm', `member:${this.need('member', member).id}`];
    const known = this.campaign.view('device', this.change.entity)?.value ?? { member, via };
    const isOwnLink = (device: typeof known): boolean =>
      device.member === this.actor.id && device.via !== undefined && device.via === this.actor.device;
    requireThat(isOwnLink({ member, via }) && isOwnLink(known), 'Only a GM can let people in.');
    return [`member:${member}`];
  }

  private checkToken({ type, payload }: ParsedChange): Audience[] {
    const { entity, audience } = this.change;
    // Like a removal, it may reach a healing server before what it ends.
    if (type === 'token.edited' && this.isGm && audience.startsWith('member:')) return [audience];
    if (type === 'token.edited' && entity.startsWith(`${this.actor.id}-`)) return [`member:${this.actor.id}`];
    const { member } = type === 'token.created' ? payload : this.need('token', entity);
    requireThat(this.isGm || member === this.actor.id, 'A player can make tokens only for themself.');
    return [`member:${member}`];
  }

  private checkCharacter({ type, payload }: ParsedChange): Audience[] {
    const handsOver = type === 'character.handed-over' || type === 'character.replaced';
    requireThat(this.isGm || !handsOver, 'Only a GM can hand a character over.');
    if (type !== 'character.created') return [this.needOwn(this.change.entity).audience];
    requireThat(mayPlay(this.actor, payload), 'A player can make characters only for themself.');
    return this.isGm ? ['all', 'gm'] : ['all'];
  }

  private needOwn(characterId: string): Entities['character'] {
    const character = this.need('character', characterId);
    requireThat(mayPlay(this.actor, character), `${character.name} belongs to someone else.`);
    return character;
  }

  private checkSheet(kind: 'skill' | 'skillGroup', { type, payload }: ParsedChange): Audience[] {
    const isNew = type === 'skill.created' || type === 'skillGroup.created';
    const { audience } = this.needOwn((isNew ? payload : this.need(kind, this.change.entity)).character);
    if ('formula' in payload && payload.formula) {
      // The house rule is the command's to check: it may have changed, or been lost, since the skill was saved.
      unwrap(readFormula(this.need('campaign', this.change.campaign), payload.formula));
    }
    return [audience];
  }

  private checkEncounter({ type, payload }: ParsedChange): Audience[] {
    requireThat(this.isGm || OPEN_TO_PLAYERS.test(type), 'Only a GM can run the encounter.');
    if (type === 'encounter.prepared') return ['gm'];
    if (type === 'encounter.opened') return ['all'];
    const { entity, audience } = this.change;
    const encounter = this.need('encounter', entity);
    if (type in secretPayloads) return ['gm'];
    if (audience === 'all' && encounter.audience !== 'all') this.missing('encounter', entity);
    if (this.isGm) return type in publicPayloads ? ['all'] : ['all', 'gm'];
    if ('combatant' in payload) this.needOwnCombatant(encounter, payload.combatant);
    return ['all'];
  }

  /** Looks at the public layer alone, so a hidden combatant is answered like one that never was. */
  private needOwnCombatant({ order, departures }: PublicLayer, id: string): void {
    const { characterId } =
      findCombatant(order, id) ?? departures.find((each) => each.id === id) ?? this.missing('combatant', id);
    requireThat(characterId !== undefined, 'Only a GM can change that combatant.');
    this.needOwn(characterId as string);
  }

  private checkVitals({ type, payload }: ParsedChange): Audience[] {
    const { entity } = this.change;
    const { character } = type === 'vitals.changed' ? payload : this.need('vitals', entity);
    requireThat(entity === vitalsIdOf(character), 'Those are another character’s hit points.');
    // Whoever has lost a character since can still take back what they did to it.
    return [
      (type === 'vitals.changed' ? this.needOwn(character) : this.need('character', character)).audience,
    ];
  }

  private checkRoll(characterId: string | undefined): Audience[] {
    if (this.isGm) return [this.change.audience];
    if (characterId) this.needOwn(characterId);
    return ['all', privateAudienceOf(this.actor)];
  }

  private checkCall({ type, payload }: ParsedChange): Audience[] {
    requireThat(
      this.isGm || type === 'call.answered' || type === 'call.retracted',
      'Only a GM can call for a roll.',
    );
    if (type === 'call.created') return ['all'];
    const { characters } = this.need('call', this.change.entity);
    if (type === 'call.retracted') return this.checkRoll(undefined);
    if (type !== 'call.answered') return ['all'];
    requireThat(characters.includes(payload.character), 'That character was not called on.');
    return this.checkRoll(payload.character);
  }

  private checkStrike({ roll, roller }: Payload<'strike.set'>): Audience[] {
    const { entity, audience } = this.change;
    requireThat(this.isGm || roller === this.actor.id, 'A player can strike out only their own rolls.');
    requireThat(
      entity === strikeIdOf({ id: roll, author: roller, audience }),
      'That is another roll’s strike.',
    );
    if (!canRead(this.actor, audience)) return [];
    const { struck, by } = this.campaign.view('strike', entity)?.value ?? {};
    requireThat(this.isGm || !struck || by === roller, 'Only a GM can restore a roll that a GM struck out.');
    return [audience];
  }

  /** Without this, one change at the largest integer would leave no later stamp for anyone. */
  private checkStampBeyondClock(kind: Kind): void {
    const { entity, audience, stamp } = this.change;
    const highest = highestStamp(this.campaign.view(kind, entity)?.stamps ?? {}, audience);
    requireThat(
      stamp <= Math.max(highest, CLOCK_CEILING) + STAMP_SLACK,
      'That stamp is impossibly far ahead.',
    );
  }
}
