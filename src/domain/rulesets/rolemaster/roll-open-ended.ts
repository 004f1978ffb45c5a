import { rollChain, type Die, type DrawFace } from '../../dice/die.js';
import { modifierParts, type Mark, type Outcome } from '../../dice/outcome.js';

export const OPEN_END = 96;

export function initialDie(sides: number, face: number, sequence: number): Die {
  return { sides, face, sequence, phase: 'initial', contribution: face };
}

export function rollOpenEnded(draw: DrawFace, modifier: number, fumbleRange: number): Outcome {
  const first = initialDie(100, draw(100), 0);
  const high = first.face >= OPEN_END;
  if (!high && first.face > fumbleRange) {
    return { dice: [first], parts: [{ value: first.face }, ...modifierParts(modifier)], marks: [] };
  }

  const { faces, stopped } = rollChain(
    draw,
    100,
    high ? 'Open-ended, to add' : 'Open-ended, to subtract',
    (face) => face >= OPEN_END,
  );
  const chain = faces.map((face, index) => ({
    sides: 100,
    face,
    added: true,
    sequence: index + 1,
    phase: high ? 'open-ended-high' : 'open-ended-low-subtract',
    contribution: high ? face : -face,
  }));
  const marks: Mark[] = [high ? 'open-ended-high' : 'open-ended-low'];
  return {
    dice: [{ ...first, ...(high ? { crit: true } : { fumble: true }) }, ...chain],
    parts: [
      { value: first.face, ...(!high && { note: `${first.face}`.padStart(2, '0') }) },
      ...chain.map((die) => ({ value: die.contribution })),
      ...modifierParts(modifier),
    ],
    marks: stopped ? [...marks, 'chain-stopped'] : marks,
  };
}
