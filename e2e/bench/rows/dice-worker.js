import { parentPort, workerData } from 'node:worker_threads';

/** Keeps the bare side's result, or V8 would not build it. */
const lastRoll = {};

// Each side has a heap of its own, so neither pays for the other's garbage. Both use secure randomness.
const SIDES = {
  async tableside() {
    const { parseDice, roll } = await import('tableside');
    return (expression) => roll(parseDice(expression).value).total;
  },
  /** The least that gives the same record of dice and the same breakdown. It knows only one expression. */
  async bare() {
    const { secureRandom } = await import('../../../dist/node/src/secure-random.js');
    const added = Array.from({ length: 7 }, (_, face) => ` +${face}`);
    return () => {
      const [dice, marks] = [new Array(8), []];
      let [total, text] = [0, ''];
      for (let index = 0; index < 8; index++) {
        const face = secureRandom(6);
        dice[index] = { sides: 6, face, contribution: face };
        total += face;
        text = index === 0 ? String(face) : text + added[face];
      }
      return (lastRoll.value = { total, breakdown: `${text} = ${total}`, dice, marks }).total;
    };
  },
  async library() {
    const { DiceRoll, NumberGenerator } = await import('@dice-roller/rpg-dice-roller');
    NumberGenerator.generator.engine = NumberGenerator.engines.browserCrypto;
    return (expression) => new DiceRoll(expression).total;
  },
};

const totalOf = await SIDES[workerData]();

parentPort.on('message', (expression) => {
  const start = performance.now();
  let count = 0;
  for (; performance.now() - start < 300; count += 200)
    for (let left = 200; left > 0; left--)
      if (!(totalOf(expression) > 0)) throw new Error('There is no total.');
  parentPort.postMessage((1000 * count) / (performance.now() - start));
});
