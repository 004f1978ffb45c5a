import { Abandoned, fail, orAbandon } from '../../result.js';
import { findRuleset } from '../../rulesets/registry.js';
import type { Role } from '../audience.js';
import type { CampaignState } from '../campaign-state.js';
import { cleanName, existing, type Command, type Draft } from '../command.js';
import { deviceIdOf } from '../hash.js';
import type { Payload } from '../payloads.js';
import { withdrawInvites } from './invites.js';
import { revokeApiTokensOf } from './tokens.js';

export interface Founding {
  readonly name: string;
  readonly ruleset: string;
  readonly gmName: string;
  /** The token of the GM's first device. */
  readonly token: string;
  readonly deviceLabel?: string;
}

export function foundCampaign({ name, ruleset, gmName, token, deviceLabel }: Founding): Command {
  return (scene) => [
    {
      entity: scene.state.id,
      audience: 'all',
      type: 'campaign.created',
      payload: { name: cleanName(name), ruleset: orAbandon(findRuleset(ruleset)).id },
    },
    ...seatMember(gmName, 'gm', token, deviceLabel)(scene),
  ];
}

/** Makes the actor a member, with one device. */
export function seatMember(name: string, role: Role, token: string, deviceLabel?: string): Command {
  return (scene) => [
    {
      entity: scene.actor.id,
      audience: 'all',
      type: 'member.created',
      payload: { name: cleanName(name), role },
    },
    ...seatDevice(token, deviceLabel)(scene),
  ];
}

/** Gives the actor one more device. */
export function seatDevice(token: string, label?: string): Command {
  return ({ actor }) => [
    {
      entity: deviceIdOf(token),
      audience: 'gm',
      type: 'device.created',
      payload: { member: actor.id, label: label && cleanName(label) },
    },
  ];
}

export function makeGm(id: string): Command {
  return () => [editMember(id, { role: 'gm' })];
}

/** Their characters and rolls stay. They know the players' invite, so it is withdrawn. */
export function removeMember(id: string): Command {
  return (scene) => {
    if (id === scene.actor.id) throw new Abandoned(fail('cannot-remove', 'You cannot remove yourself.'));
    const removal = editMember(existing(scene.state, 'member', id).id, { removed: true });
    return [removal, ...withdrawInvites(({ member = id }) => member === id)(scene)];
  };
}

export function readmitMember(id: string): Command {
  return () => [editMember(id, { removed: false })];
}

/** Its token never works again, nor any invite or API token that it may have made or held. */
export function removeDevice(id: string): Command {
  return (scene) => [
    {
      entity: existing(scene.state, 'device', id).id,
      audience: 'gm',
      type: 'device.edited',
      payload: { removed: true },
    },
    ...withdrawInvites(({ member, via }) => !member || via === id)(scene),
    ...revokeApiTokensOf(existing(scene.state, 'device', id).member)(scene),
  ];
}

/** Whether someone could still act as a GM without the device that holds this token. */
export function hasOtherWayIn(state: CampaignState, token: string): boolean {
  const isGm = (id = ''): boolean =>
    state.get('member', id)?.role === 'gm' && !state.get('member', id)?.removed;
  return (
    state
      .list('device')
      .some(({ id, member, removed }) => id !== deviceIdOf(token) && !removed && isGm(member)) ||
    state.list('invite').some(({ recovery, closed, member }) => recovery && !closed && isGm(member))
  );
}

function editMember(entity: string, payload: Payload<'member.edited'>): Draft {
  return { entity, audience: 'all', type: 'member.edited', payload };
}

export function renameMember(id: string, name: string): Command {
  return () => [editMember(id, { name: cleanName(name) })];
}

export function renameCampaign(name: string): Command {
  return ({ state }) => [
    { entity: state.id, audience: 'all', type: 'campaign.edited', payload: { name: cleanName(name) } },
  ];
}

export function announceMove(from: string, to: string): Command {
  return ({ state }) => [
    { entity: state.id, audience: 'all', type: 'campaign.edited', payload: { moved: { from, to } } },
  ];
}

export function allowNegativeModifiers(allowed: boolean): Command {
  return ({ state }) => [
    {
      entity: state.id,
      audience: 'all',
      type: 'campaign.edited',
      payload: { allowNegativeModifiers: allowed },
    },
  ];
}
