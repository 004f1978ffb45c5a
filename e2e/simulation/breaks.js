/** Deliberate faults in the real source, each with what the simulation must then say. */
export const BREAKS = {
  digest: {
    file: 'src/sync/puller.ts',
    from: 'isComplete(cursor, page) && cursor.digest !== page.digest',
    to: 'false',
    caught: /is wrong about|server lacks it|go quiet/,
  },
  audience: {
    file: 'sync-server/sync/read-pages.ts',
    from: 'canRead(reader, audienceOf(feed))',
    to: 'true',
    caught: /A secret reached/,
  },
  hints: {
    file: 'sync-server/sync/hints.ts',
    from: 'canRead(reader, notice.audience)',
    to: 'true',
    caught: /a hint with no news/,
  },
  removal: {
    file: 'sync-server/sync/authenticate.ts',
    from: 'if (member?.removed)',
    to: 'if (false)',
    caught: /served after being removed/,
  },
  device: {
    file: 'sync-server/sync/authenticate.ts',
    from: 'if (device?.removed)',
    to: 'if (false)',
    caught: /served after being removed/,
  },
  pass: {
    file: 'sync-server/sync/passes.ts',
    from: 'pass?.edition === editionOf(feeds)',
    to: 'pass',
    caught: /served after being removed/,
  },
  refold: {
    file: 'src/domain/campaign/fold.ts',
    from: 'stamp <= newest ||',
    to: '',
    caught: /stale view| has -?\d+\+/,
  },
  temporary: {
    file: 'src/domain/encounter/vitals.ts',
    from: 'Math.min(temporary, dealt)',
    to: '0',
    caught: / has -?\d+\+/,
  },
};
