import { once } from 'node:events';
import { Worker } from 'node:worker_threads';
import { median, report, sampleInterleaved, times, whole } from '../figures.js';

export async function dice() {
  const [tableside, library, bare] = ['tableside', 'library', 'bare'].map(
    (side) => new Worker(new URL('dice-worker.js', import.meta.url), { workerData: side, execArgv: [] }),
  );
  const compare = async (work, worker, expression, target?) => {
    const sides = [worker, library].map((each) => async () => {
      each.postMessage(expression);
      return (await once(each, 'message'))[0];
    });
    const [ours, theirs] = (await sampleInterleaved(9, sides)).map(median);
    const figure = `${whole(ours)} a second, ${times(ours / theirs)}`;
    report(work, figure, `${whole(theirs)} a second`, target && `${target}×`, ours >= target * theirs);
  };
  for (const expression of ['1d20+5', '4d6kh3', '8d6', '1d100!+85'])
    await compare(`Parse and roll \`${expression}\``, tableside, expression, 15);
  await compare('A bare loop for `8d6`, with no parsing', bare, '8d6');
  await Promise.all([tableside, library, bare].map((worker) => worker.terminate()));
}
