import { fail, type Result } from '../../domain/result.js';
import { ServerError } from '../../sync/server-error.js';

/** No transaction spans a roll and what follows from it, such as an initiative. */
export class OnlyRollSaved extends Error {
  constructor(cause: unknown) {
    super('Only the roll was saved', { cause });
  }
}

/** Turns a failed write or request into a result that tells the person what happened. */
export async function reportingFailure<T>(work: () => Promise<Result<T>>): Promise<Result<T>> {
  try {
    return await work();
  } catch (error) {
    if (error instanceof ServerError) return fail(error.code, error.message);
    return error instanceof OnlyRollSaved
      ? storageFailure('The roll is in the log, but what follows from it was not saved', error.cause)
      : storageFailure('Not saved', error);
  }
}

function storageFailure(outcome: string, error: unknown): Result<never> {
  const cause = error instanceof Error ? `${error.name}: ${error.message}` : String(error);
  return cause.includes('QuotaExceeded')
    ? fail('storage-full', `${outcome}: this device is out of space. Free some up and try again.`)
    : fail(
        'storage-failed',
        `${outcome}: this device’s storage failed (${cause.slice(0, 120)}). Try again, or reload.`,
      );
}
