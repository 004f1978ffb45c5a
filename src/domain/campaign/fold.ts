import { changeVitals, countersAfter, NO_VITALS, type VitalsChange } from '../vitals.js';
import { actionKey, compareChanges, type Change } from '../changes/change.js';
import type {
  Call,
  CallAnswer,
  CampaignEncounter,
  Character,
  CharacterVitals,
  Entities,
  Kind,
  View,
} from '../changes/entity.js';
import { foldEncounter } from './encounter/model/fold-encounter.js';
import { isRetraction, type Payload, type ParsedChange } from './payloads.js';
import { isFromLaterVersion, readChange } from '../changes/versions.js';

const CREATES = /\.(created|set)$/;
const SETS_FIELDS = /\.(edited|arranged|handed-over)$/;

/**
 * Folds the changes of one entity, given in any order. It checks no rights and never throws. What it
 * cannot read is passed over, and still counts for the stamps.
 */
export function foldEntity<K extends Kind>(kind: K, id: string, changes: readonly Change[]): View<K> {
  const read = [...changes]
    .sort((a, b) => Number(isJoining(b)) - Number(isJoining(a)) || compareChanges(a, b))
    .map((change) => ({ change, parsed: parsedChangeOf(change) }));
  const retractions = new Map(
    read.flatMap(({ change, parsed }, index) =>
      parsed && isRetraction(parsed) ? [[`${change.audience} ${actionKey(parsed.payload)}`, index]] : [],
    ),
  );
  const countings: VitalsChange[] = [];
  const view = read.reduce<View>(
    (before, { change, parsed }, index) => {
      const retracted = index < (retractions.get(`${change.audience} ${actionKey(change)}`) ?? 0);
      // Counters are added up once at the end, since copying them for each change would take quadratic time.
      const isCounting = parsed?.type === 'vitals.changed' && 'counter' in parsed.payload.change;
      if (isCounting && !retracted) countings.push(parsed.payload.change);
      return advance(before, change, parsed, retracted || isCounting);
    },
    { kind, id, stamps: {} },
  );
  return (countings.length > 0 ? withCountings(view as View<'vitals'>, countings) : view) as View<K>;
}

function withCountings(view: View<'vitals'>, countings: readonly VitalsChange[]): View {
  const value = view.value as CharacterVitals;
  const vitals = { ...value.vitals, counters: countersAfter(value.vitals, countings) };
  return { ...view, value: { ...value, vitals } };
}

/** The same as folding everything again, where the changes only add to the end. Otherwise nothing. */
export function foldOnto(view: View, changes: readonly Change[]): View | undefined {
  const newest = Math.max(...Object.values(view.stamps));
  if (
    changes.some(isJoining) ||
    changes.some(({ stamp, type }) => stamp <= newest || type.endsWith('.retracted'))
  )
    return undefined;
  return [...changes].sort(compareChanges).reduce(foldNext, view);
}

/** Adds a change that is newer than all in the view. A retraction takes a whole `foldEntity` to show. */
export function foldNext(view: View, change: Change): View {
  return advance(view, change, parsedChangeOf(change), false);
}

/** Whether a kind's changes are steps that are replayed, which gives it a far longer history than edits do. */
export function isReplayed(kind: string): boolean {
  return kind === 'vitals' || kind === 'encounter';
}

/** A server that has lost one writes it again, with a later stamp than a removal that must still hold. */
function isJoining({ type }: Change): boolean {
  return type === 'member.created' || type === 'device.created';
}

function parsedChangeOf(change: Change): ParsedChange | undefined {
  const read = readChange(change);
  return read.ok ? read.value : undefined;
}

function advance(view: View, change: Change, parsed: ParsedChange | undefined, retracted: boolean): View {
  const stamps = {
    ...view.stamps,
    [change.audience]: Math.max(change.stamp, view.stamps[change.audience] ?? 0),
  };
  const value = parsed ? nextValue(view, change, parsed, retracted) : view.value;
  const hasNewerChanges = !parsed && isFromLaterVersion(change);
  return { ...view, stamps, ...(value && { value }), ...(hasNewerChanges && { hasNewerChanges }) };
}

function nextValue(
  { kind, value }: View,
  change: Change,
  parsed: ParsedChange,
  retracted: boolean,
): View['value'] {
  if (kind === 'encounter') {
    const replayed = { parsed, retracted, action: actionKey(change) };
    return foldEncounter(value as CampaignEncounter | undefined, change, replayed);
  }
  if (parsed.type === 'vitals.changed')
    return withVitals(value as CharacterVitals | undefined, change, parsed.payload, retracted);
  if (CREATES.test(parsed.type)) {
    // Joining again, on a server that had lost the member, must not undo a new name or role.
    if (kind === 'member' && value) return value;
    // An undone creation stays as a deleted entity, so that changes which refer to it can still be judged.
    return {
      ...(kind === 'call' && { answers: [] }),
      created: change.stamp,
      ...value,
      ...parsed.payload,
      id: change.entity,
      audience: change.audience,
      ...(kind === 'strike' && { by: change.author }),
      ...(retracted && { deleted: true, undone: true }),
    } as Entities[Kind];
  }
  if (!value) return undefined;
  if (retracted) return value;
  if (parsed.type === 'character.replaced') return { ...(value as Character), deleted: true, replaced: true };
  // A late restore must not bring a character back beside the copy that has replaced it.
  if (SETS_FIELDS.test(parsed.type))
    return {
      ...value,
      ...parsed.payload,
      ...('replaced' in value && { deleted: true }),
    } as Entities[Kind];
  if (parsed.type === 'call.answered') {
    return withAnswer(value as Call, {
      ...parsed.payload,
      action: change.action,
      audience: change.audience,
    });
  }
  return value;
}

/** Vitals have no creation, so two devices can begin them at once. */
function withVitals(
  value: CharacterVitals | undefined,
  { entity, audience, stamp }: Change,
  { character, change }: Payload<'vitals.changed'>,
  retracted: boolean,
): CharacterVitals {
  const present = value ?? { id: entity, audience, created: stamp, character, vitals: NO_VITALS };
  return retracted ? present : { ...present, vitals: changeVitals(present.vitals, change) };
}

/** The first answer stands, so rolling again gains nothing. */
function withAnswer(call: Call, answer: CallAnswer): Call {
  if (call.answers.some(({ character }) => character === answer.character)) return call;
  return { ...call, answers: [...call.answers, answer] };
}
