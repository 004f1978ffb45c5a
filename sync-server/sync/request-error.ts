/** A refusal of a whole request, which becomes `{error: {code, message}}`. */
export class RequestError extends Error {
  constructor(
    readonly status: number,
    readonly code: string,
    message: string,
  ) {
    super(message);
  }
}
