import { endEncounter, prepareEncounter } from '../../src/domain/campaign/encounter/commands/encounter.js';
import { spendUse } from '../../src/domain/campaign/encounter/commands/uses.js';
import { actionsIn } from '../../src/domain/campaign/encounter/queries/combatant-actions.js';
import { refusalOf } from '../testing/api-client.js';
import { damage, setUpFight } from '../testing/test-fight.js';
import { syncAll, TestTable } from '../testing/test-table.js';

describe('a fight over the API', () => {
  let table, gm, ann, id, kael, wyrm, stalker, path, gms, anns, overlay;

  beforeEach(async () => {
    table = await TestTable.open();
    ({ gm, ann, id, kael, wyrm, stalker, path, gms, anns, overlay } = await setUpFight(table));
  });
  afterEach(() => table.close());

  const rowOf = ({ body }, combatant) => body.combatants.find((each) => each.id === combatant);
  const seenBy = async (client, combatant) => rowOf(await client.get(`encounters/${id}`), combatant);
  const setInitiative = (client, combatant, initiative) =>
    client.put(path(combatant, 'initiative'), { initiative });
  const passTurn = (body?, headers?) => gms.post(`encounters/${id}/next-turn`, body, headers);

  async function start() {
    for (const [index, combatant] of [kael, stalker, wyrm].entries())
      await setInitiative(gms, combatant, 20 - index);
    return gms.post(`encounters/${id}/start`);
  }

  it('sets and clears an initiative, for the devices too', async () => {
    const { body } = await setInitiative(gms, wyrm, -3);
    expect([body.combatants[0].id, body.combatants[0].initiative]).toEqual([wyrm, -3]);
    expect(rowOf(await setInitiative(anns, kael, 0), kael).initiative).toBe(0);
    await ann.sync();
    expect(ann.state.get('encounter', id).order.combatants.map((each) => each.initiative)).toEqual([0, -3]);
    expect(rowOf(await anns.delete(path(kael, 'initiative')), kael).initiative).toBeNull();
    expect(rowOf(await setInitiative(gms, wyrm, null), wyrm).initiative).toBeNull();
  });

  it('reports a missing combatant before a wrong initiative', async () => {
    for (const wrong of [1.5, '12', 1e300, {}, true]) {
      expect(await refusalOf(setInitiative(gms, 'nobody', wrong))).toBe('404 combatant-not-found');
      expect(await refusalOf(setInitiative(gms, wyrm, wrong))).toBe('400 invalid-initiative');
    }
    expect((await gms.put(path(wyrm, 'initiative'), {})).status).toBe(400);
  });

  it('gives a token only its member’s rights', async () => {
    await start();
    const refused = [
      setInitiative(anns, wyrm, 5),
      anns.post(path(wyrm, 'damage'), damage(5, 'fire')),
      anns.post(`encounters/${id}/next-turn`),
      setInitiative(overlay, kael, 5),
    ];
    expect(await Promise.all(refused.map(refusalOf))).toEqual(Array(4).fill('403 forbidden'));
  });

  it('answers a player alike for what is hidden and for what does not exist', async () => {
    const answersFor = async (combatant) => [
      (await setInitiative(anns, combatant, 1.5)).body,
      (await anns.delete(path(combatant, 'initiative'))).body,
      (await anns.post(path(combatant, 'damage'), damage(0))).body,
      (await anns.post('rolls', { expression: 'd20', targetId: combatant })).body,
    ];
    const answers = await answersFor(stalker);
    expect(answers.map(({ error }) => error.code)).toEqual(Array(4).fill('combatant-not-found'));
    expect(answers).toEqual(await answersFor('nobody'));

    const prepared = gm.make(prepareEncounter('Finale'));
    await gm.sync();
    expect((await gms.get(`encounters/${prepared}`)).body.status).toBe('prepared');
    expect((await anns.get(`encounters/${prepared}`)).body).toEqual((await anns.get('encounters/none')).body);
  });

  it('passes the turn, and keeps a hidden combatant’s turn from the players', async () => {
    expect(await refusalOf(passTurn())).toBe('400 not-started');
    expect((await start()).body.activeId).toBe(kael);
    const before = (await anns.get(`encounters/${id}`)).body;
    expect((await passTurn()).body.activeId).toBe(stalker);
    expect((await anns.get(`encounters/${id}`)).body).toEqual(before);
    await passTurn({});
    expect((await passTurn()).body).toEqual(jasmine.objectContaining({ round: 2, activeId: kael }));
  });

  it('passes a turn once, if the request names it or has a key', async () => {
    await start();
    const from = { round: 1, activeId: kael };
    expect(await refusalOf(passTurn({ from: { ...from, round: 2 } }))).toBe('409 turn-changed');
    const racing = await Promise.all([passTurn({ from }), passTurn({ from })].map(refusalOf));
    expect(racing.sort()).toEqual(['200 undefined', '409 turn-changed']);
    const keyed = () => passTurn({ from: { round: 1, activeId: stalker } }, { 'idempotency-key': 'turn' });
    expect([(await keyed()).body.activeId, (await keyed()).body.activeId]).toEqual([wyrm, wyrm]);
  });

  it('rolls a monster’s recharge at its turn', async () => {
    const breath = actionsIn(gm.state, gm.state.get('encounter', id), { id: wyrm })[1];
    gm.run(spendUse(id, wyrm, breath.key, 1));
    await gm.sync();
    await start();
    await passTurn();
    await passTurn();
    expect((await gms.items('rolls')).map(({ what }) => what)).toEqual(['Recharge: Breath']);
    expect(await anns.items('rolls')).toEqual([]);
  });

  it('deals damage after the creature’s resistances, and tells the players only a word', async () => {
    const parts = [
      { amount: 50, type: 'fire' },
      { amount: 30, type: 'Cold' },
      { amount: 9, type: 'slashing' },
      { amount: 1 },
    ];
    expect(rowOf(await gms.post(path(wyrm, 'damage'), { parts }), wyrm).hitPoints.current).toBe(55);
    expect(await seenBy(anns, wyrm)).toEqual(
      jasmine.objectContaining({ health: 'Bloodied', hitPoints: null, defeated: false }),
    );
    await gms.post(path(wyrm, 'damage'), damage(55));
    expect(await seenBy(overlay, wyrm)).toEqual(jasmine.objectContaining({ health: 'Down', defeated: true }));
  });

  it('marks a character as defeated after its player’s own write, with no GM online', async () => {
    await anns.patch(`characters/${kael}/state`, { maximum: 12, damage: 6 });
    const answer = await anns.post(path(kael, 'damage'), damage(18));
    expect(rowOf(answer, kael).defeated).toBeTrue();
    expect(JSON.stringify(answer.body)).not.toMatch(new RegExp(`Secret|${stalker}|"maximum":120`));
    await ann.sync();
    expect(ann.traffic).not.toMatch(/Secret|fall-noted/);
  });

  it('also does so after a change of the character’s state', async () => {
    await anns.patch(`characters/${kael}/state`, { maximum: 12, damage: 24 });
    expect((await seenBy(overlay, kael)).defeated).toBeTrue();
  });

  it('stores a player’s write even if there is no room for what follows from it', async () => {
    const sizeNow = async () => (await table.store.read(gm.campaign, (rows) => rows.summary())).size;
    await anns.patch(`characters/${kael}/state`, { maximum: 12 });
    spyOn(table.service.states, 'stateFor').and.callFake(function (rows, reader) {
      if (reader.role === 'gm') table.service.settings.maxCampaignSize = 1;
      return Object.getPrototypeOf(this).stateFor.call(this, rows, reader);
    });
    const before = await sizeNow();
    const row = rowOf(await anns.post(path(kael, 'damage'), damage(24)), kael);
    expect([row.hitPoints.current, row.defeated, (await sizeNow()) > before]).toEqual([0, false, true]);
  });

  it('deals a retried hit once, even on a server that has lost its receipts', async () => {
    const hit = (amount = 10) => gms.post(path(wyrm, 'damage'), damage(amount), { 'idempotency-key': 'hit' });
    await hit();
    expect(rowOf(await hit(), wyrm).hitPoints.current).toBe(110);
    expect(await refusalOf(hit(11))).toBe('409 idempotency-conflict');
    expect(await refusalOf(gms.post('rolls', { expression: 'd6' }, { 'idempotency-key': 'hit' }))).toBe(
      '409 idempotency-conflict',
    );
    await gm.sync();
    await table.startServer();
    await syncAll(gm, ann);
    expect(rowOf(await hit(), wyrm).hitPoints.current).toBe(110);
  });

  it('refuses damage that is out of bounds, and writes to an ended encounter', async () => {
    const bodies = [
      damage(-1),
      damage(1.5),
      damage(1e9),
      { parts: [] },
      { parts: Array(41).fill({ amount: 1 }) },
    ];
    for (const body of bodies) expect((await gms.post(path(wyrm, 'damage'), body)).status).toBe(400);
    expect((await seenBy(gms, wyrm)).hitPoints.current).toBe(120);
    gm.run(endEncounter(id));
    await gm.sync();
    expect(await refusalOf(gms.post(path(wyrm, 'damage'), damage(1)))).toBe('400 encounter-ended');
    expect((await anns.get(`encounters/${id}`)).body.status).toBe('ended');
  });

  it('aims a roll at a target, and says nothing of its defences', async () => {
    const { id: skillId } = await anns.make('skills', {
      characterId: kael,
      name: 'Sword',
      expression: 'd20+5',
      damage: [{ expression: '1d8', type: 'slashing' }],
    });
    const hit = await anns.make('rolls', { skillId, targetId: wyrm });
    const followUp = { rollId: hit.id, kind: 'damage' };
    const dealt = await anns.make('rolls', { followUp });
    const targets = [{ id: wyrm, name: 'Wyrm' }];
    expect([hit.targets, dealt.targets, hit.success]).toEqual([targets, targets, undefined]);
    expect(await refusalOf(anns.post('rolls', { followUp, targetId: wyrm }))).toBe('400 invalid-request');

    const secret = await gms.make('rolls', { expression: 'd20', targetId: stalker, visibility: 'public' });
    expect(secret.visibility).toBe('private');
    expect((await overlay.items('rolls')).map((each) => each.targets)).toEqual([targets, targets]);
  });
});
