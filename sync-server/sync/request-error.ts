/** An error that fails the whole request. It is sent as `{error: {code, message}}`. */
export class RequestError extends Error {
  constructor(
    readonly status: number,
    readonly code: string,
    message: string,
  ) {
    super(message);
  }
}
