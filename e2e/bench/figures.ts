export const sleep = (milliseconds) => new Promise((resolve) => setTimeout(resolve, milliseconds));

export function percentile(values, percent) {
  return values.toSorted((a, b) => a - b)[Math.ceil((values.length * percent) / 100) - 1];
}

export const median = (values) => percentile(values, 50);

export const whole = (value) => Math.round(value).toLocaleString('en');
export const ms = (value) => `${value < 100 ? value.toFixed(value < 10 ? 2 : 1) : whole(value)} ms`;
export const times = (value) => `${value.toFixed(2)}×`;

export async function timed(work) {
  const start = performance.now();
  await work();
  return performance.now() - start;
}

/** Interleaves the sides, so that drift in machine speed affects all alike. Returns each side's samples. */
export async function sampleInterleaved(rounds, sides) {
  const samples = sides.map(() => []);
  for (let round = 0; round < rounds; round++)
    for (const [index, side] of sides.entries()) samples[index].push(...[await side(round)].flat());
  return samples;
}

export function report(work, figure, baseline, target = '', met?) {
  const verdict = met ? 'yes' : '**no**';
  console.log(`| ${work} | ${figure} | ${baseline} | ${target} | ${target && verdict} |`);
}
