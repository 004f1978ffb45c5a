import { addMonsters, addParty } from '../campaign/encounter/commands/combatants.js';
import { createEncounter, nextTurn, startFight } from '../campaign/encounter/commands/encounter.js';
import { enterInitiative } from '../campaign/encounter/commands/initiative.js';
import { affect } from '../campaign/encounter/commands/vitals.js';
import { historyOf } from '../campaign/encounter/queries/history.js';
import { turnOrderOf } from '../campaign/encounter/queries/turn-order.js';
import { createCharacter } from '../campaign/sheet/character-commands.js';
import { merge, Replica, seatTable } from './replica.js';

/**
 * A fight on two GM devices and two phones, from a line such as `Ann20 ?Stalker15 >Orc10`. Ann and Bo are
 * the players' characters, `?` is hidden and `>` has the turn. Without a `>`, it is in set-up.
 */
export class TestFight {
  gm;
  ann;
  bo;
  tablet = new Replica('campaign', { id: 'second-gm', role: 'gm' });
  id;

  constructor(line, ruleset = 'dnd5e') {
    Object.assign(this, seatTable(ruleset));
    const { gm } = this;
    this.id = gm.make(createEncounter('Ambush'));
    let active;
    for (const word of line.split(' ').filter(Boolean)) {
      const [, acts, hidden, name, initiative] = /(>?)(\??)(\p{L}+)(-?\d+)?/u.exec(word);
      const player = { Ann: this.ann, Bo: this.bo }[name];
      player?.run(createCharacter(name));
      this.sync();
      gm.run(player ? addParty(this.id) : addMonsters(this.id, { name, hidden: hidden === '?' }));
      if (initiative) gm.run(enterInitiative(this.id, this.idOf(name), Number(initiative)));
      if (acts) active = name;
    }
    if (active) gm.run(startFight(this.id));
    while (active && this.order().now.label !== active) this.next();
    this.sync();
  }

  get devices() {
    return [this.gm, this.tablet, this.ann, this.bo];
  }

  sync() {
    merge(...this.devices);
  }

  order(device = this.gm, viewer = device.actor) {
    const { state } = device;
    return turnOrderOf(state, state.get('encounter', this.id), viewer);
  }

  place(label, device = this.gm) {
    return this.order(device).combatants.find((place) => place.label === label);
  }

  idOf(label) {
    return this.place(label).id;
  }

  next(times = 1) {
    for (let turn = 0; turn < times; turn++) this.gm.run(nextTurn(this.id));
  }

  affect(label, change, device = this.gm) {
    return device.run(affect(this.id, new Map([[this.idOf(label), change]])));
  }

  /** Such as `Ann(Prone) >?Stalker xOrc @2`. A player's device is brought up to date first. */
  shown(device = this.gm) {
    if (device.actor.role === 'player') this.sync();
    const { combatants, now, round } = this.order(device);
    const words = combatants.map((place) => {
      const marks = `${place === now ? '>' : ''}${place.hidden ? '?' : ''}${place.defeated ? 'x' : ''}`;
      const effects = place.effects.map(({ name }) => name).join();
      return `${marks}${place.label}${effects && `(${effects})`}`;
    });
    return `${words.join(' ')} @${round}`;
  }

  history(device = this.gm) {
    const { state, actor } = device;
    const known = device
      .foldable()
      .filter(({ entity, type }) => entity === this.id || type.startsWith('vitals.'))
      .map((change) => ({ change, knownSince: Infinity }));
    return historyOf(state, state.get('encounter', this.id), actor, known);
  }

  publicChanges() {
    return this.gm.foldable().filter(({ audience }) => audience === 'all');
  }
}
