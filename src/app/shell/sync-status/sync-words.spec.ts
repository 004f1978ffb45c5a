import { syncWords, type SyncFacts } from './sync-words.js';

const problem = { code: 'code', message: 'The cause.' };
const SYNCED: SyncFacts = { shared: true, status: { state: 'online' }, waiting: 0, refused: 0 };

const CASES: [string, Partial<SyncFacts>][] = [
  ['Synced', {}],
  ['This device only', { shared: false }],
  ['Connecting', { status: { state: 'connecting' } }],
  ['Fetching 99%', { status: { state: 'fetching', share: 0.999 } }],
  ['2 waiting', { waiting: 2 }],
  ['1 refused', { refused: 1 }],
  ['Update needed', { needsUpdate: true }],
  [
    'Update needed · 1 waiting',
    { status: { state: 'online', problem: { ...problem, code: 'newer-change' } }, waiting: 1 },
  ],
  [
    'Server full · 1 waiting',
    { status: { state: 'online', problem: { ...problem, code: 'campaign-full' } }, waiting: 1 },
  ],
  ['Storage full', { saveProblem: { ...problem, code: 'storage-full' } }],
  ['Not saving', { shared: false, saveProblem: { ...problem, code: 'storage-failed' } }],
  ['Removed', { status: { state: 'detached', problem: { ...problem, code: 'removed' } } }],
  ['Deleted from server', { status: { state: 'detached', problem } }],
  ['Offline', { status: { state: 'offline', problem } }],
  ['Offline · 1 refused', { status: { state: 'offline', problem }, refused: 1 }],
  ['Not syncing · 3 waiting', { status: { state: 'failed', problem }, waiting: 3 }],
];

describe('the sync status', () => {
  for (const [short, facts] of CASES)
    it(`says ${short}`, () => expect(syncWords({ ...SYNCED, ...facts }).short).toBe(short));

  it('does not say that work is saved while a sync finds the storage full', () => {
    const status = { state: 'failed', problem: { ...problem, code: 'storage-full' } } as const;
    const { short, long } = syncWords({ ...SYNCED, status });
    expect([short, long]).toEqual(['Storage full', 'What the others do cannot be saved here. The cause.']);
  });

  it('names the cause', () =>
    expect(syncWords({ ...SYNCED, status: { state: 'failed', problem } }).long).toContain('The cause.'));
});
