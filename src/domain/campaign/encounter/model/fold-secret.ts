import type { ParsedChange, Payload } from '../../../changes/change-type.js';
import { applyOnce } from '../../../idempotency.js';
import { isRepeatOf } from '../../../occasion.js';
import { extended } from '../../../turn-order/effects.js';
import { isSameTurn, type Combatant, type Effect } from '../../../turn-order/encounter.js';
import { withoutInitiative } from '../../../turn-order/open-round.js';
import { changeVitals, NO_VITALS } from '../../../vitals.js';
import { effectOf, keyOf, newcomerOf, type EncounterFoldStep } from './fold-public.js';
import type { Details, SecretLayer } from './layers.js';

/** Proposals come only from the latest rolls, so the keys of older ones can be forgotten. */
const SETTLED_KEPT = 5000;

export function foldSecret(layer: SecretLayer, { parsed, retracted }: EncounterFoldStep): SecretLayer {
  const { type, payload } = parsed;
  if (type === 'encounter.turn-noted')
    return withNote(layer, { ...payload, clears: payload.clears && !retracted });
  if (type === 'encounter.prepared')
    return { ...layer, ...payload, discarded: retracted, ...(retracted && { undone: true }) };
  return retracted
    ? layer
    : applyOnce(layer, keyOf(parsed), () => ({ ...layer, ...changedFields(layer, parsed) }));
}

function changedFields(layer: SecretLayer, { type, payload }: ParsedChange): Partial<SecretLayer> {
  const { rows, effects } = layer;
  const editRow = (id: string, edit: (row: Combatant) => Combatant): Partial<SecretLayer> => ({
    rows: rows.map((row) => (row.id === id ? edit(row) : row)),
  });
  const editEffect = (id: string, edit: (effect: Effect) => Effect): Partial<SecretLayer> => ({
    effects: effects.map((effect) => (effect.id === id ? edit(effect) : effect)),
  });
  const describe = (id: string, details: Details): Partial<SecretLayer> => ({
    details: { ...layer.details, [id]: { ...layer.details[id], ...details } },
  });
  switch (type) {
    case 'encounter.planned':
    case 'encounter.ranked':
      return payload;
    case 'encounter.combatant-added':
      return { rows: [...rows.filter(({ id }) => id !== payload.combatant), newcomerOf(payload)] };
    case 'encounter.combatant-removed':
      return {
        rows: rows.filter(({ id }) => id !== payload.combatant),
        effects: effects.filter(({ target }) => target !== payload.combatant),
      };
    case 'encounter.combatant-renamed':
      return editRow(payload.combatant, (row) => ({ ...row, name: payload.name }));
    case 'encounter.defeated-set':
      return editRow(payload.combatant, (row) => ({ ...row, defeated: payload.defeated }));
    case 'encounter.initiative-set':
      if (payload.fills && rows.find(({ id }) => id === payload.combatant)?.initiative !== undefined)
        return {};
      return editRow(payload.combatant, (row) =>
        payload.value === null ? withoutInitiative(row) : { ...row, initiative: payload.value },
      );
    case 'encounter.combatant-described':
    case 'encounter.fall-noted':
    case 'encounter.hiding-set': {
      const { combatant, ...details } = payload;
      return describe(combatant, details);
    }
    case 'encounter.vitals-changed': {
      const vitals = layer.details[payload.combatant]?.vitals ?? NO_VITALS;
      return describe(payload.combatant, { vitals: changeVitals(vitals, payload.change) });
    }
    case 'encounter.use-spent':
    case 'encounter.use-refilled': {
      const { uses } = layer.details[payload.combatant] ?? {};
      const { spent = 0, refilled } = uses?.[payload.use] ?? {};
      if ('occasion' in payload && isRepeatOf(refilled, payload.occasion)) return {};
      const use =
        'occasion' in payload
          ? { spent: 0, refilled: payload.occasion }
          : { spent: Math.max(0, spent + payload.amount), refilled };
      return describe(payload.combatant, { uses: { ...uses, [payload.use]: use } });
    }
    case 'encounter.proposal-settled':
      return { settled: [...(layer.settled ?? []), payload.proposal].slice(-SETTLED_KEPT) };
    case 'encounter.effect-held': {
      const others = (layer.held ?? []).filter(({ id }) => id !== payload.id);
      return { held: payload.holder ? [...others, payload] : others };
    }
    case 'encounter.effect-added':
      return { effects: [...effects.filter(({ id }) => id !== payload.id), effectOf(payload)] };
    case 'encounter.effect-removed':
      return { effects: effects.filter(({ id }) => id !== payload.id) };
    case 'encounter.effect-extended':
      return editEffect(payload.id, (effect) => extended(effect, payload.rounds));
    case 'encounter.effect-timed': {
      const isStale = payload.move && payload.move.join() !== [layer.note?.step, layer.note?.substep].join();
      return isStale ? {} : editEffect(payload.id, (effect) => ({ ...effect, ends: payload.ends }));
    }
    case 'encounter.effect-shared':
      return { shared: { ...layer.shared, [payload.id]: payload.shared } };
    default:
      return {};
  }
}

function withNote(layer: SecretLayer, note: Payload<'encounter.turn-noted'>): SecretLayer {
  const { note: present, rows } = layer;
  if (present && (note.step - present.step || note.substep - present.substep) < 0) return layer;
  const clears = note.clears && !(present && isSameTurn(present.turn, note.turn));
  return { ...layer, note, rows: clears ? rows.map(withoutInitiative) : rows };
}
