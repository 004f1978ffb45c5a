/** The server's own refusal, or `unreachable` when no Tableside server answered. */
export class ServerError extends Error {
  constructor(
    readonly code: string,
    message: string,
  ) {
    super(message);
  }
}
