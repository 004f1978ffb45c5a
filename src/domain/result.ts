export interface Problem {
  readonly code: string;
  readonly message: string;
  /** The input field at fault, where there is more than one. */
  readonly field?: string;
  /** The offset in the input text at which parsing failed. */
  readonly position?: number;
  /** For dice that rollers read in different ways: an unambiguous spelling of each way. */
  readonly readings?: readonly string[];
}

export interface Failure {
  readonly ok: false;
  readonly error: Problem;
}

export type Result<T> = { readonly ok: true; readonly value: T } | Failure;

export function ok<T>(value: T): Result<T> {
  return { ok: true, value };
}

export function fail(code: string, message: string, place?: Omit<Problem, 'code' | 'message'>): Failure {
  return { ok: false, error: { code, message, ...place } };
}

export function andThen<T, U>(result: Result<T>, next: (value: T) => Result<U>): Result<U> {
  return result.ok ? next(result.value) : result;
}

/** Throws a `Failure` up to the nearest `attempt`, which returns it as a result. */
export class ResultError extends Error {
  constructor(readonly failure: Failure) {
    super(failure.error.message);
  }
}

export function attempt<T>(work: () => T): Result<T> {
  try {
    return ok(work());
  } catch (error) {
    if (error instanceof ResultError) return error.failure;
    throw error;
  }
}

/** Returns the value or throws a `ResultError`. Use inside `attempt`, or where a failure is a bug. */
export function unwrap<T>(result: Result<T>): T {
  if (!result.ok) throw new ResultError(result);
  return result.value;
}
