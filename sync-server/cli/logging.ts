import type { FastifyServerOptions } from 'fastify';

export const LOG_LEVELS = ['silent', 'error', 'warn', 'info'] as const;

export interface LogOptions {
  readonly logLevel?: (typeof LOG_LEVELS)[number];
  readonly logTo?: { write(line: string): void };
}

/** The secret parts of an invite. They reach the path when a chat program escapes the link's `#`. */
const SECRET = /\.[\w-]{21,}/g;

/** Logs one JSON object per line. Headers, queries and bodies are omitted, since they can hold tokens. */
export function loggerFor({
  logLevel = 'warn',
  logTo = process.stderr,
}: LogOptions): FastifyServerOptions['logger'] {
  return {
    level: logLevel,
    stream: logTo,
    formatters: { level: (level) => ({ level }) },
    timestamp: () => `,"time":"${new Date().toISOString()}"`,
    serializers: {
      req: ({ method, url, ip }) => ({
        method,
        url: url.replace(/[?#].*/, '').replace(SECRET, '.…'),
        remoteAddress: ip,
      }),
    },
  };
}
