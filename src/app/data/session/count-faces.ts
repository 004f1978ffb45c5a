import { FaceCounts } from '../../../domain/campaign/rolls/dice-statistics.js';
import { entriesOf } from '../storage/roll-rows.js';
import type { RollLog } from './roll-log.js';

/** Counts the die faces of all stored rolls in batches, and reports how many rolls have been read. */
export async function countFaces(
  log: RollLog,
  progress: (rolls: number) => void,
  signal: AbortSignal,
): Promise<FaceCounts> {
  const counts = new FaceCounts();
  let read = 0;
  for await (const rows of log.batches()) {
    if (signal.aborted) break;
    for (const entry of rows.flatMap(entriesOf)) counts.add(entry);
    progress((read += rows.length));
  }
  return counts;
}
