import type { CampaignState } from '../../../changes/campaign-state.js';
import type { ChangeType, ParsedChange, Payload } from '../../../changes/change-type.js';
import { signed } from '../../../dice/outcome.js';
import type { FightRules } from '../../../rulesets/fight-rules.js';
import type { Turn } from '../../../turn-order/encounter.js';
import { DEATH_SAVES, type VitalsChange } from '../../../vitals.js';
import { rulesetOf } from '../../roster/campaign-queries.js';
import type { CampaignEncounter } from '../model/layers.js';
import { labelsOf } from './labels.js';

/** An action with one of these types is described by the first that matches, ignoring its other changes. */
const HEADLINES: readonly ChangeType[] = [
  'encounter.opened',
  'encounter.prepared',
  'encounter.hiding-set',
  'encounter.combatant-added',
  'encounter.combatant-removed',
];

const MOST_SENTENCES = 4;

/** Describes an encounter's actions in words. Pass actions oldest first, since they introduce names. */
export class HistoryText {
  private readonly labels: Map<string, string>;
  private readonly effects = new Map<string, string>();
  private readonly rules: FightRules;

  constructor(
    private readonly state: CampaignState,
    encounter: CampaignEncounter,
  ) {
    this.labels = labelsOf(state, encounter);
    this.rules = rulesetOf(state).fight;
  }

  /** Describes one action, or returns an empty string if the action has nothing worth showing. */
  tell(parsedChanges: readonly ParsedChange[]): string {
    for (const { type, payload } of parsedChanges) {
      if (type === 'encounter.effect-added') this.effects.set(payload.id, payload.name);
      if (type === 'encounter.combatant-added' && !this.labels.has(payload.combatant))
        this.labels.set(payload.combatant, payload.name);
    }
    const has = (wanted: ChangeType): boolean => parsedChanges.some(({ type }) => type === wanted);
    const headline = HEADLINES.find(has);
    const noted = has('encounter.turn-noted');
    const told = parsedChanges.filter(({ type }) =>
      headline ? type === headline : !(noted && type === 'encounter.turn-moved'),
    );
    // Stamps do not order one action's changes across entities and audiences, and the cause should come first.
    const isCause = ({ payload }: ParsedChange): number => Number('change' in payload);
    told.sort((a, b) => isCause(b) - isCause(a));
    const all = told.map((each) => this.sentence(each));
    const sentences = [...new Set(all.filter(Boolean))].map((sentence) => {
      // Equal hits, such as several rounds of bleeding, each count.
      const hits = told.filter(
        ({ payload }, index) =>
          all[index] === sentence &&
          'change' in payload &&
          payload.change.op === 'damage' &&
          payload.change.amount > 0,
      );
      return hits.length > 1 ? `${sentence}, ${hits.length} times` : sentence;
    });
    if (sentences.length === 0) return has('encounter.ranked') ? 'A tie was reordered' : '';
    const more = sentences.length - MOST_SENTENCES;
    return [...sentences.slice(0, MOST_SENTENCES), ...(more > 0 ? [`and ${more} more`] : [])].join('; ');
  }

  private who(id: string): string {
    return this.labels.get(id) ?? this.state.view('character', id)?.value?.name ?? 'Someone';
  }

  private sentence({ type, payload }: ParsedChange): string {
    const who = 'combatant' in payload ? this.who(payload.combatant) : '';
    switch (type) {
      case 'encounter.prepared':
        return `Prepared ${payload.title}`;
      case 'encounter.opened':
        return 'The encounter came to the table';
      case 'encounter.ended':
        return payload.ended ? 'The encounter ended' : 'The encounter was resumed';
      case 'encounter.planned':
        return planned(payload);
      case 'encounter.turn-moved':
      case 'encounter.turn-noted':
        return this.turn(payload.turn);
      case 'encounter.combatant-added':
        return `${who} joined`;
      case 'encounter.combatant-removed':
        return `${who} left`;
      case 'encounter.combatant-renamed':
        return `Renamed to ${payload.name}`;
      case 'encounter.combatant-described':
        if (payload.pack === null) return `${who} has its own initiative`;
        return payload.notes === undefined ? '' : `Notes on ${who}`;
      case 'encounter.use-spent':
        return `${who} ${payload.amount < 0 ? 'got back' : 'used'} ${payload.use.replace(/^\S+ /, '')}`;
      case 'encounter.proposal-settled':
        return payload.summary;
      case 'encounter.effect-held':
        return payload.holder ? '' : `${who} keeps ${this.effects.get(payload.id) ?? 'an effect'}`;
      case 'encounter.hiding-set':
        return `${who} was ${payload.hidden ? 'hidden' : 'revealed'}`;
      case 'encounter.defeated-set':
        return `${who} is ${payload.defeated ? 'defeated' : 'back in the fight'}`;
      case 'encounter.initiative-set':
        return `${who}: initiative ${payload.value ?? 'cleared'}`;
      case 'encounter.tie-ordered':
        return `${who} goes before ${this.who(payload.before)}`;
      case 'encounter.effect-added':
        return `${who}: ${payload.name}`;
      case 'encounter.effect-extended':
        return `${who}: ${this.effects.get(payload.id) ?? 'an effect'} for ${payload.rounds} more`;
      case 'encounter.effect-removed':
        return `${who}: ${this.effects.get(payload.id) ?? 'an effect'} removed`;
      case 'encounter.health-told':
        return payload.word && `${who}: ${payload.word}`;
      case 'encounter.vitals-changed':
        return describeVitalsChange(who, payload.change, this.rules);
      case 'vitals.changed':
        return describeVitalsChange(this.who(payload.character), payload.change, this.rules);
      default:
        return '';
    }
  }

  private turn({ combatant, round }: Turn): string {
    return `Round ${round}: ${combatant === null ? 'setting up' : `${this.who(combatant)}’s turn`}`;
  }
}

export function describeVitalsChange(
  who: string,
  change: VitalsChange,
  { healthName, counters }: FightRules,
): string {
  switch (change.op) {
    case 'damage':
      return change.once && change.amount === 0
        ? `${who}: damage that was due is dismissed`
        : `${who} took ${change.amount}${change.failures === DEATH_SAVES ? ' and died' : ''}`;
    case 'heal':
      return `${who} healed ${change.amount}`;
    case 'temporary':
      return `${who}: ${change.amount} temporary ${healthName}`;
    case 'set':
      return `${who}: ${healthName} set to ${change.amount}`;
    case 'maximum':
      return `${who}: maximum ${healthName} ${change.amount}`;
    case 'describe':
      return `${who}: statistics changed`;
    case 'wound':
    case 'count': {
      const { name = change.counter, levels } = counters.find(({ key }) => key === change.counter) ?? {};
      return `${who}: ${levels?.[change.amount - 1] ?? `${name} ${change.amount}`}`;
    }
    case 'tally': {
      const name = counters.find(({ key }) => key === change.counter)?.name ?? change.counter;
      return `${who}: ${name} ${signed(change.by)}`;
    }
    case 'death-save':
      if (change.failures === DEATH_SAVES) return `${who} is dead`;
      if (change.failures > 0)
        return `${who} failed ${change.failures > 1 ? 'two death saves' : 'a death save'}`;
      return change.successes > 0 ? `${who} made a death save` : `${who}: death saves corrected`;
    case 'save-made':
      return `${who} rolled to keep an effect`;
    case 'condition':
      return `${who}: ${change.name}`;
    case 'condition-ended':
      return `${who}: ${change.name} removed`;
    case 'rest':
      return `${who} rested`;
    case 'onset':
    case 'owed':
    case 'save-due':
      return '';
  }
}

function planned({ title, rollsEachRound, discarded }: Payload<'encounter.planned'>): string {
  if (title !== undefined) return `Renamed the encounter to ${title}`;
  if (discarded !== undefined) return `${discarded ? 'Deleted' : 'Restored'} the encounter`;
  return `Initiative is rolled ${rollsEachRound ? 'each round' : 'once'}`;
}
