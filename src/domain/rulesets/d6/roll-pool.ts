import { chainedTo, rollChain, type Die, type DrawFace } from '../../dice/die.js';
import { modifierParts, type Mark, type Outcome, type Part } from '../../dice/outcome.js';

export interface Pool {
  readonly size: number;
  readonly pips: number;
  readonly wildDice: number;
  readonly allowFumble: boolean;
  readonly characterPoints: number;
}

/** Draws the wild dice, the rest of the pool, the dice that wild sixes add, then each Character Point. */
export function rollPool(draw: DrawFace, pool: Pool): Outcome {
  const original = Array.from({ length: pool.size }, (_, index): Die =>
    index < pool.wildDice ? { sides: 6, face: draw(6, 'Wild die'), wild: true } : { sides: 6, face: draw(6) },
  );
  const wild = original.slice(0, pool.wildDice);
  const dice = [...original];
  const marks = new Set<Mark>();

  const explode = (die: Die): void => {
    if (die.face !== 6) return;
    const { faces, stopped } = rollChain(draw, 6, 'Extra die for the 6', (face) => face === 6);
    const { follows, ...kind } = die;
    dice.push(
      ...chainedTo(
        die,
        dice,
        faces.map((face) => ({ ...kind, face, added: true })),
      ),
    );
    if (stopped) marks.add('chain-stopped');
  };
  wild.forEach(explode);
  for (let point = 0; point < pool.characterPoints; point++) {
    const bought = {
      sides: 6,
      face: draw(6, 'Character Point'),
      added: true,
      follows: 0,
      phase: 'character-point',
    };
    dice.push(bought);
    explode(bought);
  }
  if (pool.allowFumble) applyFumbles(original, wild);

  for (const die of dice) {
    if (die.wild && die.face === 6) die.crit = true;
    if (die.crit) marks.add('crit');
    if (die.fumble) marks.add('fumble');
    die.contribution = die.removed ? 0 : die.face;
  }
  return { dice, parts: [...dice.map(partOf), ...modifierParts(pool.pips)], marks: [...marks] };
}

function applyFumbles(original: Die[], wild: Die[]): void {
  // Remove all wild ones first, so that a fumble never picks another fumble as the highest die.
  const fumbles = wild.filter((die) => die.face === 1);
  for (const die of fumbles) Object.assign(die, { fumble: true, removed: true });
  const highestFirst = original
    .filter((die) => !die.removed)
    .sort((a, b) => b.face - a.face || Number(a.wild ?? false) - Number(b.wild ?? false));
  for (const die of highestFirst.slice(0, fumbles.length)) die.removed = true;
}

function partOf({ face, fumble, removed }: Die): Part {
  return removed ? { note: `${face} ${fumble ? 'fumble' : 'removed'}` } : { value: face };
}
