import { strToU8 } from 'fflate';
import { createCreature, deleteCreature } from '../../domain/campaign/bestiary/creature-commands.js';
import { addMonsters } from '../../domain/campaign/encounter/commands/combatants.js';
import { allowNegativeModifiers, setRules } from '../../domain/campaign/roster/campaign-commands.js';
import { TestFight } from '../../domain/testing/fight.js';
import { seatTable } from '../../domain/testing/replica.js';
import { valueOf } from '../../domain/testing/results.js';
import { srdSource } from '../import/credit.js';
import { apiCreature } from '../testing/open5e.js';
import { creditOf, isInLibrary, searchOver } from './creature-choices.js';
import { readLibraryBatch } from './library-creature.js';
import { entriesInFiles } from './library-files.js';
import { withLibraryCreature } from './use-creature.js';

const inLibrary = (name, edition = '2014', more = {}) =>
  readLibraryBatch([apiCreature(name, more)], 1, srdSource(edition)).creatures[0];

const namesIn = ({ state }) => state.list('creature').map(({ name }) => name);

describe('a creature of the library', () => {
  it('enters the campaign once, in the action that adds it to an encounter', () => {
    const fight = new TestFight('>Ann20');
    const { gm } = fight;
    const add = (count) =>
      gm.run(
        withLibraryCreature(inLibrary('Newt'), (creature) =>
          addMonsters(fight.id, { name: 'Newt', creature, count }),
        ),
      );
    expect(new Set(add(2).map(({ action }) => action)).size).toBe(1);
    add(1);
    expect(fight.shown()).toBe('>Ann Newt 1 Newt 2 Newt 3 @1');
    const [newt, ...others] = gm.state.list('creature');
    expect([others, newt.notes, newt.hitPoints, newt.actions[0].roll]).toEqual([
      [],
      srdSource('2014').credit,
      9,
      '1d20+4',
    ]);
    expect(JSON.stringify(fight.publicChanges())).not.toContain('Reed Knife');
  });

  it('is not taken for another of its name, and comes again after it was deleted', () => {
    const { gm } = seatTable();
    gm.run(createCreature({ name: 'newt', notes: 'Mine' }));
    for (const edition of ['2014', '2024', '2014']) gm.run(withLibraryCreature(inLibrary('Newt', edition)));
    expect(namesIn(gm)).toEqual(['newt', 'Newt (2014)', 'Newt (2024)']);
    gm.run(deleteCreature(gm.state.list('creature')[1].id));
    gm.run(withLibraryCreature(inLibrary('Newt')));
    expect(namesIn(gm)).toEqual(['newt', 'Newt (2024)', 'Newt (2014)']);
  });

  it('keeps a negative save, and a negative skill as a note unless the GM allows those', () => {
    const more = { skill_bonuses: { stealth: -1, arcana: 2 }, saving_throws: { wisdom: -2 } };
    const { gm } = seatTable();
    gm.run(withLibraryCreature(inLibrary('Ox', '2014', more)));
    gm.run(allowNegativeModifiers(true));
    gm.run(withLibraryCreature(inLibrary('Yak', '2014', more)));
    const [ox, yak] = gm.state.list('creature');
    expect([ox.saves, ox.skills.length, yak.skills.length]).toEqual([{ Wisdom: -2 }, 1, 2]);
    expect(ox.notes).toMatch(/^Stealth 1d20-1\n\nFrom the System/);
    expect(creditOf(ox)).toBe(srdSource('2014').credit);
  });

  it('is found after the bestiary’s, by the campaign’s edition, until it is copied', () => {
    const { gm } = seatTable();
    gm.run(setRules({ edition: '2024' }));
    const all = [inLibrary('Newt'), inLibrary('Newt', '2024')];
    const found = ({ state }) =>
      searchOver(
        state,
        all.map(({ entry }) => entry),
      ).find('newt');
    const labels = (device) =>
      found(device).map((each) => (isInLibrary(each) ? each.source.label : 'bestiary'));
    expect(labels(gm)).toEqual(['2024', '2014']);
    expect(creditOf(found(gm)[0])).toMatch(/Document 5\.2 .* CC BY 4\.0/);
    gm.run(withLibraryCreature(all[0]));
    expect(labels(gm)).toEqual(['bestiary', '2024']);
    expect(labels(seatTable('d6').gm)).toEqual([]);
  });
});

describe('the library’s files', () => {
  const file = (content) => ({
    name: 'a.json',
    bytes: strToU8(typeof content === 'string' ? content : JSON.stringify(content)),
  });
  const creature = {
    model: 'api_v2.creature',
    pk: 'eel',
    fields: { name: 'Eel', hit_points: 3, document: 'srd-2024' },
  };
  const part = (model, name) => ({
    model: `api_v2.creature${model}`,
    fields: { parent: 'eel', name, desc: 'It does.' },
  });

  it('are joined, in any order', () => {
    const { entries, warnings } = valueOf(
      entriesInFiles([[part('trait', 'Slimy')], [creature], [part('action', 'Zap')]].map(file)),
    );
    const [{ entry, input }] = readLibraryBatch(entries, 1).creatures;
    expect([warnings, entry.id, input.actions.map(({ name }) => name)]).toEqual([
      [],
      'srd-2024/eel',
      ['Zap', 'Slimy'],
    ]);
    expect(valueOf(entriesInFiles([file([creature, part('trait', 'Slimy')])])).warnings).toEqual([
      jasmine.stringMatching(/^No actions were read. Choose CreatureAction.json/),
    ]);
  });

  it('give other books their own credit', () => {
    const document = { key: 'fen', name: 'Fen Folk', publisher: { name: 'Reed Press' } };
    const results = [apiCreature('Eel', { document }), apiCreature('Ox', { key: undefined })];
    const { creatures } = readLibraryBatch(valueOf(entriesInFiles([file({ results })])).entries, 1);
    expect(creatures.map(({ entry }) => `${entry.id}: ${entry.source.credit}`)).toEqual([
      'fen/eel: From Fen Folk by Reed Press, under its own licence.',
      'file/Ox: From a file in Open5e’s format.',
    ]);
  });

  it('are refused with their cause', () => {
    const causeOf = (content) => entriesInFiles([file(content)]).error.message;
    expect(causeOf('Name,HP')).toMatch(/^“a.json” is not a JSON file of Open5e/);
    expect(causeOf('[{"a": 1')).toMatch(/^“a.json”: .*cut off/);
    expect(causeOf([{ Name: 'Eel' }])).toContain('Table → Import');
    expect(causeOf([part('action', 'Zap')])).toContain('together with Creature.json');
    expect(causeOf(Array(5001).fill(creature))).toContain('more than 5000');
  });
});
