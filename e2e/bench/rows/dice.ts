import { once } from 'node:events';
import { Worker } from 'node:worker_threads';
import { sampleInterleaved, median, report, times, whole } from '../figures.js';

export async function dice() {
  const workers = ['tableside', 'library'].map(
    (side) => new Worker(new URL('dice-worker.js', import.meta.url), { workerData: side, execArgv: [] }),
  );
  for (const expression of ['1d20+5', '4d6kh3', '8d6', '1d100!+85']) {
    const sides = workers.map((worker) => async () => {
      worker.postMessage(expression);
      return (await once(worker, 'message'))[0];
    });
    const [ours, theirs] = (await sampleInterleaved(9, sides)).map(median);
    const figure = `${whole(ours)} a second, ${times(ours / theirs)}`;
    report(
      `Parse and roll \`${expression}\``,
      figure,
      `${whole(theirs)} a second`,
      '15×',
      ours >= 15 * theirs,
    );
  }
  await Promise.all(workers.map((worker) => worker.terminate()));
}
