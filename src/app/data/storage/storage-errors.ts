import { fail, type Failure, type Problem, type Result } from '../../../domain/result.js';
import { ServerError } from '../../../sync/server-error.js';

/** A roll was stored but its other changes, such as an initiative, were not. No transaction spans both. */
export class OnlyRollSaved extends Error {
  constructor(cause: unknown) {
    super('Only the roll was saved', { cause });
  }
}

/** Turns a storage or server exception into a failed result with a message for the user. */
export async function catchAsResult<T>(work: () => Promise<Result<T>>): Promise<Result<T>> {
  try {
    return await work();
  } catch (error) {
    if (error instanceof ServerError) return fail(error.code, error.message);
    return error instanceof OnlyRollSaved
      ? storageFailure('The roll is in the log, but what follows from it was not saved', error.cause)
      : storageFailure('Not saved', error);
  }
}

function storageFailure(outcome: string, error: unknown): Failure {
  const { code, message } = storageProblemOf(error);
  return fail(code, `${outcome}. ${message}`);
}

/** Says why the device's storage failed, and what to do about it. */
export function storageProblemOf(error: unknown): Problem {
  const cause = error instanceof Error ? `${error.name}: ${error.message}` : String(error);
  if (cause.includes('QuotaExceeded'))
    return {
      code: 'storage-full',
      message:
        'This device is out of space. Make room by deleting photos, downloads or apps, and then try again.',
    };
  return {
    code: 'storage-failed',
    message: `This device’s storage failed (${cause.slice(0, 120)}). Try again, or reload.`,
  };
}

export function isStorageProblem(
  problem: Problem | undefined,
): problem is Problem & { code: `storage-${string}` } {
  return problem?.code === 'storage-full' || problem?.code === 'storage-failed';
}
