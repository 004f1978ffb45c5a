import type { Audience } from '../../../changes/audience.js';
import type { ParsedChange, Payload } from '../../../changes/change-type.js';
import { existing, type Command, type CommandContext, type Draft } from '../../../changes/command.js';
import { canonicalJson } from '../../../changes/hash.js';
import { fail, ResultError, unwrap } from '../../../result.js';
import {
  combatantNotFound,
  findCombatant,
  isSameTurn,
  turnOf,
  type Combatant,
  type Effect,
  type Encounter,
  type EncounterEvent,
  type Transition,
  type Turn,
} from '../../../turn-order/encounter.js';
import { setInitiative } from '../../../turn-order/set-initiative.js';
import { foldEncounter } from '../model/fold-encounter.js';
import { fullTurnOrder, hiddenRows, isPublic, ranked } from '../model/full-turn-order.js';
import { withoutSecrets, type CampaignEncounter } from '../model/layers.js';
import { lastPublicTurn } from '../model/turn-steps.js';

type Move = Pick<Payload<'encounter.turn-noted'>, 'before' | 'clears' | 'back'>;
type Arriving = Pick<Payload<'encounter.combatant-added'>, 'once'>;

/** A command on one encounter, whether or not it has ended. */
export function onEncounter(id: string, work: (writer: FightWriter) => void): Command {
  return (context) => {
    const writer = new FightWriter(context, existing(context.state, 'encounter', id));
    work(writer);
    return writer.finish();
  };
}

/** Like `onEncounter`, but fails if the encounter has ended: it looks private, yet players can read it. */
export function inFight(id: string, work: (writer: FightWriter) => void): Command {
  return onEncounter(id, (writer) => {
    if (writer.encounter.ended) throw new ResultError(fail('encounter-ended', 'That encounter has ended.'));
    work(writer);
  });
}

/** Applies transitions to the full turn order, and drafts each event for the audience that may see it. */
export class FightWriter {
  /** The encounter with the drafts so far folded in. */
  encounter: CampaignEncounter;
  /** The turn order after the transitions so far. The finished drafts must fold to this order. */
  order: Encounter;
  readonly drafts: Draft[] = [];
  private readonly firstShown: Turn;

  constructor(
    readonly context: CommandContext,
    encounter: CampaignEncounter,
  ) {
    this.encounter = context.actor.role === 'gm' ? encounter : withoutSecrets(encounter);
    this.order = fullTurnOrder(this.encounter);
    this.firstShown = turnOf(encounter.order);
  }

  combatant(id: string): Combatant {
    const found = findCombatant(this.order, id);
    if (found) return found;
    throw new ResultError(combatantNotFound());
  }

  write(audience: Audience, parsed: ParsedChange): void {
    const draft = { ...parsed, entity: this.encounter.id, audience };
    const replayed = { parsed, action: 'drafted', retracted: false };
    this.encounter = foldEncounter(this.encounter, { ...draft, stamp: 0 }, replayed) as CampaignEncounter;
    this.drafts.push(draft);
  }

  /** Adds drafts for other entities to the same action. */
  include(...drafts: Draft[]): void {
    this.drafts.push(...drafts);
  }

  /** Drafts a transition's events. `newcomers` is the audience for any combatants that it adds. */
  apply(transition: Transition, newcomers: Audience = 'gm'): void {
    const before = this.order;
    const { encounter, events } = unwrap(transition);
    this.order = encounter;
    for (const event of events) {
      if (event.type === 'CombatantAdded') this.enter(newcomers, this.combatant(event.combatantId));
      else if (event.type === 'TurnMoved' || event.type === 'RoundOpened') this.recordMove(before, events);
      else this.record(event);
    }
    this.recordTimers(
      isSameTurn(turnOf(before), turnOf(encounter)) ? undefined : this.encounter.secret?.note,
    );
  }

  /** Drafts a transition that adds or extends an effect, and counts only once for this idempotency key. */
  applyOnce(transition: Transition, key: string | undefined): void {
    const { encounter, events } = unwrap(transition);
    this.order = encounter;
    for (const event of events) this.record(event, key);
  }

  /** Drafts the changes that add a combatant, with its initiative and defeated flag, to one layer. */
  enter(
    audience: Audience,
    { id: combatant, name, characterId, initiative, defeated }: Combatant,
    { once }: Arriving = {},
  ): void {
    const payload = { combatant, name, character: characterId, once };
    this.write(audience, { type: 'encounter.combatant-added', payload });
    if (initiative !== undefined)
      this.write(audience, {
        type: 'encounter.initiative-set',
        payload: { combatant, value: initiative, fills: once || undefined },
      });
    if (defeated) this.write(audience, { type: 'encounter.defeated-set', payload: { combatant, defeated } });
  }

  /** Sets a missing initiative, without overwriting a value that has yet to sync from another device. */
  fillInitiative({ id: combatant }: Combatant, value: number): void {
    this.order = unwrap(setInitiative(this.order, combatant, value)).encounter;
    const isOpen = isPublic(this.encounter, combatant);
    const fills = isOpen ? this.encounter.order.roundNumber : true;
    this.write(isOpen ? 'all' : 'gm', {
      type: 'encounter.initiative-set',
      payload: { combatant, value, fills },
    });
  }

  writeEffect(audience: Audience, { target: combatant, ...effect }: Effect, key?: string): void {
    this.write(audience, { type: 'encounter.effect-added', payload: { combatant, ...effect, key } });
  }

  /** Drafts a GM-only note of the move, and a public move if the turn that players see changes. */
  moveTo(turn: Turn, shown: Turn, { before, clears, back }: Move = {}): void {
    if (!isSameTurn(shown, turnOf(this.encounter.order))) {
      const payload = { turn: shown, step: this.encounter.step + 1, clears, back };
      this.write('all', { type: 'encounter.turn-moved', payload });
    }
    const { step, secret } = this.encounter;
    const substep = (secret?.note?.substep ?? 0) + 1;
    this.write('gm', {
      type: 'encounter.turn-noted',
      payload: { turn, step, substep, clears, back, before },
    });
  }

  finish(): Draft[] {
    this.settleTies();
    const turn = turnOf(this.order);
    // Hiding or revealing the active combatant keeps the turn, but changes which layer must record it.
    if (!isSameTurn(turn, turnOf(fullTurnOrder(this.encounter))))
      this.moveTo(turn, this.isShown(turn) ? turn : turnOf(this.encounter.order), {
        before: { turn, shown: this.firstShown },
      });
    return this.drafts;
  }

  private isShown({ combatant }: Turn): boolean {
    return combatant === null || isPublic(this.encounter, combatant);
  }

  private recordMove(from: Encounter, events: readonly EncounterEvent[]): void {
    const turn = turnOf(this.order);
    const before = { turn: turnOf(from), shown: turnOf(this.encounter.order) };
    const distance = from.combatants.findIndex(({ id }) => id === turn.combatant) - from.activeIndex;
    const goesBack = (turn.round - from.roundNumber || distance) < 0;
    const whileHidden = goesBack ? lastPublicTurn(this.encounter, this.order) : before.shown;
    const clears = events.some(({ type }) => type === 'InitiativesCleared') || undefined;
    this.moveTo(turn, this.isShown(turn) ? turn : whileHidden, {
      before,
      clears,
      back: goesBack || undefined,
    });
  }

  private record(event: EncounterEvent, key?: string): void {
    if (event.type === 'EffectAdded') {
      const { target, ends } = event.effect;
      const isOpen = [target, ends?.anchor ?? target].every((id) => isPublic(this.encounter, id));
      this.writeEffect(isOpen ? 'all' : 'gm', event.effect, key);
    } else if (event.type === 'EffectRemoved') {
      const { id, target: combatant } = event.effect;
      const audience = this.secretEffect(id) ? 'gm' : 'all';
      this.write(audience, { type: 'encounter.effect-removed', payload: { combatant, id } });
    } else if (event.type === 'EffectExtended') {
      const { id, target: combatant } = event.effect;
      const payload = { combatant, id, rounds: event.rounds, key };
      this.write(this.secretEffect(id) ? 'gm' : 'all', { type: 'encounter.effect-extended', payload });
    } else if ('combatantId' in event) {
      const parsed = parsedChangeOf(event);
      const isOpen = isPublic(this.encounter, event.combatantId);
      if (parsed) this.write(isOpen ? 'all' : 'gm', parsed);
      // Remove the GM-only row too, or the combatant would come back as a hidden one.
      if (isOpen && parsed && hiddenRows(this.encounter).some(({ id }) => id === event.combatantId))
        this.write('gm', parsed);
    }
  }

  private secretEffect(id: string): Effect | undefined {
    return this.encounter.secret?.effects.find((effect) => effect.id === id);
  }

  /** Drafts timer updates for GM-only effects: the secret fold lacks the turn order to work them out. */
  private recordTimers(note?: Payload<'encounter.turn-noted'>): void {
    const move: [number, number] | undefined = note && [note.step, note.substep];
    for (const { id, ends } of this.order.effects ?? []) {
      const kept = this.secretEffect(id)?.ends;
      if (ends && kept && canonicalJson(ends) !== canonicalJson(kept))
        this.write('gm', { type: 'encounter.effect-timed', payload: { id, ends, move } });
    }
  }

  private settleTies(): void {
    const ranking = this.order.combatants.map(({ id }) => id);
    ranking
      .filter((id) => isPublic(this.encounter, id))
      .forEach((combatant, index) => {
        const before = this.encounter.order.combatants[index]?.id;
        if (before && before !== combatant)
          this.write('all', { type: 'encounter.tie-ordered', payload: { combatant, before } });
      });
    const differs = ranked(this.encounter).some(({ id }, index) => id !== ranking[index]);
    if (differs && hiddenRows(this.encounter).length > 0)
      this.write('gm', { type: 'encounter.ranked', payload: { ranking } });
  }
}

/** Ignores tie events: `settleTies` drafts those, after checking whether the public order has changed. */
function parsedChangeOf(event: EncounterEvent & { combatantId: string }): ParsedChange | undefined {
  const combatant = event.combatantId;
  switch (event.type) {
    case 'InitiativeSet':
      return { type: 'encounter.initiative-set', payload: { combatant, value: event.newValue ?? null } };
    case 'DefeatedSet':
      return { type: 'encounter.defeated-set', payload: { combatant, defeated: event.defeated } };
    case 'CombatantRenamed':
      return { type: 'encounter.combatant-renamed', payload: { combatant, name: event.name } };
    case 'CombatantRemoved':
      return { type: 'encounter.combatant-removed', payload: { combatant } };
    default:
      return undefined;
  }
}
