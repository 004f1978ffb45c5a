export function valueOf(result) {
  if (!result.ok) throw new Error(`Expected success, got ${result.error.code}: ${result.error.message}`);
  return result.value;
}

export function codeOf(result) {
  return result.ok ? 'ok' : result.error.code;
}

/** Property tests draw the same cases on every run. */
export const SEEDED = { seed: 20261225, numRuns: 300 };
