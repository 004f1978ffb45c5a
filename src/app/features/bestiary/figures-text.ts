import { parseResistances, printResistances } from '../../../domain/campaign/bestiary/resistance-text.js';
import { RESISTANCE_EFFECTS, type StatBlockFigures } from '../../../domain/campaign/bestiary/stat-block.js';
import { readWholeNumber } from '../../ui/whole-number.js';

export const LINES = [
  { key: 'type', label: 'Size and type' },
  { key: 'speed', label: 'Speed' },
  { key: 'senses', label: 'Senses' },
  { key: 'languages', label: 'Languages' },
] as const;

const TEXTS = [...LINES.map(({ key }) => key), 'challenge', 'conditionImmunities', 'soak'] as const;
const BY_ABILITY = ['abilities', 'saves'] as const;

/** A stat block's figures while they are being typed, by the field that an error would name. */
export type FiguresText = Readonly<Record<string, string | undefined>>;

export function figuresText(figures: StatBlockFigures = {}): FiguresText {
  return Object.fromEntries<string | undefined>([
    ...TEXTS.map((key) => [key, figures[key]] as const),
    ...BY_ABILITY.flatMap((key) =>
      Object.entries(figures[key] ?? {}).map(
        ([ability, value]) => [`${key}.${ability}`, `${value}`] as const,
      ),
    ),
    ...RESISTANCE_EFFECTS.map(
      (effect) => [effect, printResistances(effect, figures.resistances ?? [])] as const,
    ),
    ['legendaryActions', `${figures.legendaryActions || ''}`],
  ]);
}

export function readFigures(text: FiguresText): StatBlockFigures {
  const numbers = (key: string): Record<string, number> =>
    Object.fromEntries(
      Object.entries(text).flatMap(([path, value]) =>
        path.startsWith(`${key}.`) && value?.trim()
          ? [[path.slice(key.length + 1), readWholeNumber(value)]]
          : [],
      ),
    );
  return {
    ...Object.fromEntries(TEXTS.map((key) => [key, text[key] ?? ''])),
    abilities: numbers('abilities'),
    saves: numbers('saves'),
    resistances: RESISTANCE_EFFECTS.flatMap((effect) => parseResistances(effect, text[effect] ?? '')),
    legendaryActions: readWholeNumber(text['legendaryActions']?.trim() || '0'),
  };
}
