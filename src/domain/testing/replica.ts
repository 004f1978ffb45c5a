import { publishDerived } from '../campaign/encounter/commands/publish-derived.js';
import { foldEntity } from '../campaign/fold.js';
import { foundCampaign } from '../campaign/roster/campaign-commands.js';
import { seatMember } from '../campaign/roster/member-commands.js';
import { runCommand } from '../campaign/run-command.js';
import { canRead } from '../changes/audience.js';
import { CampaignState } from '../changes/campaign-state.js';
import { kindOf, sealChange } from '../changes/change.js';
import { valueOf } from './results.js';

export function foldAll(campaign, changes) {
  const entities = new Map();
  for (const change of changes) {
    const key = `${kindOf(change)}/${change.entity}`;
    entities.set(key, [...(entities.get(key) ?? []), change]);
  }
  return new CampaignState(campaign).with(
    [...entities.values()].map((each) => foldEntity(kindOf(each[0]), each[0].entity, each)),
  );
}

/** A copy of the change with `edits` applied and its id recomputed. */
export function altered({ id: _, ...content }, edits) {
  return sealChange({ ...content, ...edits });
}

/** One member's copy of a campaign, with a clock of its own. */
export class Replica {
  changes = new Map();
  now = 1000;
  /** The faces that the next dice show. After them, every die shows 1. */
  faces = [];
  private ids = 0;

  constructor(
    readonly campaign,
    readonly actor,
  ) {}

  get state() {
    return foldAll(this.campaign, this.foldable());
  }

  foldable() {
    return [...this.changes.values()];
  }

  attempt(command, actor = this.actor) {
    const newId = () => `${this.actor.id.slice(0, 3)}${`${this.ids++}`.padStart(6, '0')}`;
    const random = () => this.faces.shift() ?? 1;
    return runCommand(command, { state: this.state, actor, now: this.now++, newId, random });
  }

  /** As in the app, `publishDerived` runs after each action. */
  run(command, actor = this.actor) {
    const changes = this.store(command, actor);
    this.store(publishDerived, this.actor);
    return changes;
  }

  private store(command, actor) {
    const changes = valueOf(this.attempt(command, actor));
    for (const change of changes) this.changes.set(change.id, change);
    return changes;
  }

  make(command) {
    return this.run(command)[0].entity;
  }
}

export function merge(...replicas) {
  const all = replicas.flatMap(({ changes }) => [...changes]);
  for (const replica of replicas)
    replica.changes = new Map(all.filter(([, { audience }]) => canRead(replica.actor, audience)));
}

/** Replicas for a GM and two players, already synced with each other. */
export function seatTable(ruleset = 'dnd5e') {
  const gm = new Replica('campaign', { id: 'gm', role: 'gm' });
  gm.run(foundCampaign({ name: 'Campaign', ruleset, gmName: 'GM', token: 'gm' }));
  const [ann, bo] = ['ann', 'bo'].map((id) => {
    gm.run(seatMember(id, 'player', id), { id, role: 'gm' });
    return new Replica('campaign', { id, role: 'player' });
  });
  merge(gm, ann, bo);
  return { gm, ann, bo };
}

export function skill(name, expression, options = {}, group = null) {
  return { name, group, formula: { expression, options } };
}
