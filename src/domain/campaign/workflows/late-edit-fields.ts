import type { Audience } from '../../changes/audience.js';
import type { Draft } from '../../changes/command.js';
import { canonicalJson } from '../../changes/hash.js';
import { movedScope, type Modifier } from '../modifiers/modifier-kind.js';
import { spendingDrafts, withMaximum } from '../resources/resource-kind.js';
import type { SheetPartKind } from '../sheet/sheet-commands.js';
import { detailFields, setDetailsOf } from '../sheet/skill-details.js';

/** Fields by name, each as JSON. */
type More = Readonly<Record<string, string>>;

const MORE_FIELDS = [
  'build',
  ...Object.keys(detailFields),
  'value',
  'scope',
  'lifetime',
  'on',
  'maximum',
  'refills',
  'spent',
];

/** The fields of a part that a copy record keeps in `more`, or `undefined` if the part has none. */
export function moreFieldsOf(part: object): More | undefined {
  const set = Object.entries(part).filter(([key, value]) => MORE_FIELDS.includes(key) && value !== undefined);
  return set.length > 0
    ? Object.fromEntries(set.map(([key, value]) => [key, canonicalJson(value)]))
    : undefined;
}

function changedIn(seen: More, now: More): Record<string, unknown> {
  const keys = Object.keys({ ...seen, ...now }).filter(
    (key) => (seen[key] ?? 'null') !== (now[key] ?? 'null'),
  );
  return Object.fromEntries(keys.map((key) => [key, JSON.parse(now[key] ?? 'null')]));
}

/** What was spent, apart from what a new maximum has done. */
function spentSince(seen: More | undefined, now: More): number {
  const amountsOf = ({ maximum = 'null', spent = '0' }: More): { maximum: number | null; spent: number } => ({
    maximum: JSON.parse(maximum) as number | null,
    spent: Number(spent),
  });
  const { maximum, spent } = amountsOf(now);
  return spent - (seen ? withMaximum(amountsOf(seen), maximum).spent : 0);
}

interface Edited {
  readonly kind: SheetPartKind;
  /** The id and audience of the copy. */
  readonly entity: string;
  readonly audience: Audience;
  /** Absent if the copy has yet to be created. */
  readonly seen: More | undefined;
  readonly now: More;
}

/** The fields that the copy's creation needs, and the changes that bring the other late edits to the copy. */
export function draftsOfMore(
  { kind, entity, audience, seen, now }: Edited,
  copies: ReadonlyMap<string, string | null>,
): { created?: object; drafts: Draft[] } {
  const { spent, ...fields } = changedIn(seen ?? {}, now);
  const change = (type: string, payload: object): Draft[] =>
    Object.keys(payload).length > 0 ? [{ entity, audience, type, payload } as Draft] : [];
  if (kind === 'character') return { drafts: fields['build'] ? change('character.built', fields) : [] };
  if (kind === 'skill') {
    const removed = Object.fromEntries(Object.keys(fields).map((key) => [key, null]));
    return {
      drafts: change('skill.described', { ...removed, ...setDetailsOf(fields, copies) }),
    };
  }
  if (fields['scope']) fields['scope'] = movedScope(fields['scope'] as Modifier['scope'], copies, entity);
  const spending = spendingDrafts({ id: entity, audience }, spentSince(seen, now));
  if (seen) return { drafts: [...change(`${kind}.edited`, fields), ...spending] };
  return { created: kind === 'resource' ? { maximum: null, ...fields } : fields, drafts: spending };
}

export function describeMore(name: string, seen: More, now: More): string[] {
  const { spent, on, ...others } = changedIn(seen, now);
  const amount = spentSince(seen, now);
  const texts = [
    amount !== 0 && `${name}: ${Math.abs(amount)} ${amount > 0 ? 'spent' : 'gained'}`,
    on !== undefined && `${name} was switched ${on ? 'on' : 'off'}`,
    Object.keys(others).length > 0 && `${name} was edited`,
  ];
  return texts.flatMap((text) => text || []);
}
