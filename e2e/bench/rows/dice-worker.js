import { parentPort, workerData } from 'node:worker_threads';

// Each side has a heap of its own, so neither pays for the other's garbage. Both use secure randomness.
const SIDES = {
  async tableside() {
    const { parseDice, roll } = await import('tableside');
    return (expression) => roll(parseDice(expression).value).total;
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
