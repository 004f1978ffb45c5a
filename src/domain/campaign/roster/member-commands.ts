import { ResultError, fail, unwrap } from '../../result.js';
import { findRuleset } from '../../rulesets/registry.js';
import type { Role } from '../../changes/audience.js';
import type { CampaignState } from '../../changes/campaign-state.js';
import { cleanName, existing, type Command, type Draft } from '../../changes/command.js';
import { devicesLinkedFrom, liveDevices } from './device-queries.js';
import type { Device, Invite } from '../../changes/entity.js';
import { deviceIdOf } from '../../changes/hash.js';
import type { Payload } from '../payloads.js';
import { withdrawInvites } from './invite-commands.js';
import { revokeApiTokensOf } from './token-commands.js';

export interface Founding {
  readonly name: string;
  readonly ruleset: string;
  readonly gmName: string;
  /** The token of the GM's first device. */
  readonly token: string;
  readonly deviceLabel?: string;
}

export function foundCampaign({ name, ruleset, gmName, token, deviceLabel }: Founding): Command {
  return (context) => [
    {
      entity: context.state.id,
      audience: 'all',
      type: 'campaign.created',
      payload: { name: cleanName(name), ruleset: unwrap(findRuleset(ruleset)).id },
    },
    ...seatMember(gmName, 'gm', token, deviceLabel)(context),
  ];
}

/** Makes the actor a member, with one device. */
export function seatMember(name: string, role: Role, token: string, deviceLabel?: string): Command {
  return (context) => [
    {
      entity: context.actor.id,
      audience: 'all',
      type: 'member.created',
      payload: { name: cleanName(name), role },
    },
    ...seatDevice(token, deviceLabel)(context),
  ];
}

/** Gives the actor one more device. `linker` is the device that made the link. */
export function seatDevice(token: string, label?: string, linker?: Pick<Device, 'id' | 'member'>): Command {
  return ({ actor, state }) => {
    // A player gets a copy of the devices that they link themself, and so can give them back to a wiped server.
    const isOwnLink = linker?.member === actor.id && state.get('member', actor.id)?.role === 'player';
    return [
      {
        entity: deviceIdOf(token),
        audience: isOwnLink ? `member:${actor.id}` : 'gm',
        type: 'device.created',
        payload: { member: actor.id, label: label && cleanName(label), via: linker?.id },
      },
    ];
  };
}

export function makeGm(id: string): Command {
  return () => [editMember(id, { role: 'gm' })];
}

/**
 * Their characters and rolls stay. They know the players' invite, so it is withdrawn. The devices to which
 * they gave other members' seats go too, except those that are `kept`.
 */
export function removeMember(id: string, kept: readonly string[] = []): Command {
  return (context) => {
    if (id === context.actor.id) throw new ResultError(fail('cannot-remove', 'You cannot remove yourself.'));
    return [
      editMember(existing(context.state, 'member', id).id, { removed: true }),
      ...removeDevices(devicesLinkedBy(context.state, id), kept, ({ member = id }) => member === id)(context),
    ];
  };
}

/** The devices on other members' seats that got them from this member's devices. */
export function devicesLinkedBy(state: CampaignState, member: string): Device[] {
  const own = liveDevices(state).flatMap((device) => (device.member === member ? device.id : []));
  return devicesLinkedFrom(state, own);
}

export function readmitMember(id: string): Command {
  return () => [editMember(id, { removed: false })];
}

/**
 * Its token never works again, nor any invite or API token that it may have made or held. The same goes for
 * the devices that it linked, except those that are `kept`.
 */
export function removeDevice(id: string, kept: readonly string[] = []): Command {
  return (context) => {
    const devices = [existing(context.state, 'device', id), ...devicesLinkedFrom(context.state, [id])];
    return removeDevices(devices, kept, ({ member }) => !member)(context);
  };
}

function removeDevices(
  devices: readonly Device[],
  kept: readonly string[],
  alsoWithdraws: (invite: Invite) => boolean,
): Command {
  return (context) => {
    // A GM who removes a lost device often holds one that was linked from it.
    const stays = ({ id }: Device): boolean => kept.includes(id) || id === context.actor.device;
    const removed = devices.filter((device) => !stays(device));
    const removals = removed.map(({ id }): Draft => {
      const keeps = devices.flatMap((device) => (stays(device) && device.via === id ? device.id : []));
      return { entity: id, audience: 'gm', type: 'device.edited', payload: { removed: true, keeps } };
    });
    return [
      ...removals,
      ...withdrawInvites((invite) => alsoWithdraws(invite) || removed.some(({ id }) => id === invite.via))(
        context,
      ),
      ...[...new Set(removed.map(({ member }) => member))].flatMap((member) =>
        revokeApiTokensOf(member)(context),
      ),
    ];
  };
}

/** Whether someone could still act as a GM without the device that holds this token. */
export function hasOtherWayIn(state: CampaignState, token: string): boolean {
  const isGm = (id = ''): boolean =>
    state.get('member', id)?.role === 'gm' && !state.get('member', id)?.removed;
  return (
    liveDevices(state).some(({ id, member }) => id !== deviceIdOf(token) && isGm(member)) ||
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
