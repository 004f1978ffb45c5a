import { isStruck, loggedRollOf } from '../../domain/campaign/rolls/logged-roll.js';
import { strikeRoll } from '../../domain/campaign/rolls/strike-commands.js';
import { announceMove } from '../../domain/campaign/roster/campaign-commands.js';
import { createCharacter } from '../../domain/campaign/sheet/character-commands.js';
import { logRoll } from '../../domain/campaign/workflows/log-roll.js';
import { canonicalJson } from '../../domain/changes/hash.js';
import { parseDice } from '../../domain/rulesets/define.js';
import { rollWith } from '../../domain/rulesets/roll.js';
import { altered, foldAll, seatTable } from '../../domain/testing/replica.js';
import { readBackup, writeBackup } from './backup.js';
import { campaignRekeyer } from './rekey-campaign.js';

const ABOUT = { campaign: 'campaign', name: 'Žofie’s 🎲', member: 'gm', role: 'gm', madeAt: 5 };

async function entriesIn(content) {
  const all = [];
  for await (const { entries } of readBackup(new Blob([content]))) all.push(...entries);
  return all;
}

describe('a backup file', () => {
  let entries, text;
  beforeAll(async () => {
    const [change] = seatTable().gm.run(createCharacter('Žofie 🎲'));
    entries = Array.from({ length: 2500 }, (_, stamp) => ({ change: altered(change, { stamp }) }));
    entries[1].refused = { code: 'forbidden', message: 'No.' };
    text = '';
    for await (const part of writeBackup(ABOUT, [entries.slice(0, 7), entries.slice(7)])) text += part;
  });

  const SAVED = {
    'as it was written': () => text,
    'with a byte order mark, CRLF and no last line end': () =>
      `\uFEFF${text.trim().replaceAll('\n', '\r\n')}`,
    'as UTF-16': () => Buffer.from(`\uFEFF${text}`, 'utf16le'),
  };
  for (const [form, content] of Object.entries(SAVED))
    it(`is read whole ${form}`, async () =>
      expect(canonicalJson(await entriesIn(content()))).toBe(canonicalJson(entries)));

  const withLines = (edit) => () => edit(text.split('\n')).join('\n');
  const FAULTS = [
    ['is cut off', () => text.slice(0, 5000)],
    ['cut off. Save', withLines((lines) => lines.slice(0, 100))],
    ['cut off or damaged in its first line', () => text.slice(0, 40)],
    ['damaged in line 2', () => text.replace('Žofie 🎲', 'Sofie')],
    ['damaged in line 2503', () => text + text],
    ['lines are missing', withLines((lines) => lines.toSpliced(9, 1))],
    ['were changed', () => text.replace('"role":"gm"', '"role":"player"')],
    ['newer Tableside', () => text.replace('"version":1', '"version":2')],
    ['not a Tableside backup', () => 'x'.repeat(2_000_000)],
    ['is empty', () => '\n'],
  ];
  for (const [cause, content] of FAULTS)
    it(`is refused with “${cause}”`, () =>
      expectAsync(entriesIn(content())).toBeRejectedWithError(new RegExp(cause)));

  it('is refused unread when it is too large', () =>
    expectAsync(readBackup({ size: 2 ** 31 }).next()).toBeRejectedWithError(/the limit is 1000 MB/));
});

describe('a campaign under a new id', () => {
  it('has its members, characters and struck rolls, and none of its devices', () => {
    const { gm } = seatTable();
    const definition = parseDice('d6').value;
    gm.run(createCharacter('Mirel'));
    gm.run(announceMove('https://a.test/', 'https://b.test/'));
    gm.run(
      strikeRoll(
        loggedRollOf(
          gm.run(
            logRoll(
              { definition, visibility: 'public' },
              rollWith(definition, () => 3),
            ),
          )[0],
        ),
        true,
      ),
    );
    const changes = gm.foldable().flatMap(campaignRekeyer('copy'));
    const state = foldAll('copy', changes);
    expect(state.get('campaign', 'copy').moved).toBeUndefined();
    const roll = loggedRollOf(changes.find(({ type }) => type === 'roll.made'));
    expect([
      state.get('campaign', 'copy').name,
      state.list('character'),
      state.list('member').length,
      state.list('device'),
      isStruck(state, roll),
    ]).toEqual(['Campaign', gm.state.list('character'), 3, [], true]);
  });
});
