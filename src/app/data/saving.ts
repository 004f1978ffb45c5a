import { fail, type Result } from '../../domain/result.js';
import { ServerError } from '../../sync/server-error.js';

/** Turns a failed write or request into a result that tells the person what happened. */
export async function reportingFailure<T>(work: () => Promise<Result<T>>): Promise<Result<T>> {
  try {
    return await work();
  } catch (error) {
    if (error instanceof ServerError) return fail(error.code, error.message);
    const cause = error instanceof Error ? `${error.name}: ${error.message}` : String(error);
    if (cause.includes('QuotaExceeded')) {
      return fail('storage-full', 'Not saved: this device is out of space. Free some up and try again.');
    }
    return fail(
      'storage-failed',
      `Not saved: this device’s storage failed (${cause.slice(0, 120)}). Try again, or reload.`,
    );
  }
}
