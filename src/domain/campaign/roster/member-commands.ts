import type { Role } from '../../changes/audience.js';
import type { Payload } from '../../changes/change-type.js';
import { existing, type Command, type Draft } from '../../changes/command.js';
import { cleanName } from '../../changes/names.js';
import { fail, ResultError } from '../../result.js';
import type { Device } from './device-kind.js';
import { devicesLinkedBy, devicesLinkedFrom, devicesOf } from './device-queries.js';
import { deviceIdOf } from './ids.js';
import { closing, withdrawInvites } from './invite-commands.js';
import type { Invite } from './invite-kind.js';
import { revokeApiTokensOf } from './token-commands.js';

/** The device that made the link or invite. */
type Linker = Pick<Device, 'id' | 'member'>;

/** Makes the actor a member, with one device. */
export function seatMember(
  name: string,
  role: Role,
  token: string,
  deviceLabel?: string,
  linker?: Linker,
): Command {
  return (context) => [
    {
      entity: context.actor.id,
      audience: 'all',
      type: 'member.created',
      payload: { name: cleanName(name), role },
    },
    ...seatDevice(token, deviceLabel, linker)(context),
  ];
}

/** Gives the actor one more device. */
export function seatDevice(token: string, label?: string, linker?: Linker): Command {
  return ({ actor, state }) => {
    // A player can read the devices that they linked, so that they can restore those to a wiped server.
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

/** Seats the actor's new device. Only the players' invite can be used again afterwards. */
export function redeemInvite(
  invite: Invite,
  { name, token, device, linker }: { name: string; token: string; device?: string; linker?: Linker },
): Command {
  // Record a new GM's linker, so that removing a stolen GM device also removes any GM whom it invited.
  const seating = invite.member
    ? seatDevice(token, device, linker)
    : seatMember(name, invite.role, token, device, invite.role === 'gm' ? linker : undefined);
  return (context) => [
    ...seating(context),
    ...(invite.member || invite.role === 'gm' ? [closing(invite.id)] : []),
  ];
}

export function makeGm(id: string): Command {
  return () => [editMember(id, { role: 'gm' })];
}

/**
 * Removes a member and withdraws the players' invite, which they know. Their characters and rolls stay. A
 * GM's devices are removed too, along with the devices linked from those, except the ones in `kept`.
 */
export function removeMember(id: string, kept: readonly string[] = []): Command {
  return (context) => {
    if (id === context.actor.id) throw new ResultError(fail('cannot-remove', 'You cannot remove yourself.'));
    const { state } = context;
    const own = existing(state, 'member', id).role === 'gm' ? devicesOf(state, id) : [];
    return [
      editMember(id, { removed: true }),
      ...removeDevices(
        [...own, ...devicesLinkedBy(state, id)],
        kept,
        ({ member = id }) => member === id,
      )(context),
    ];
  };
}

export function readmitMember(id: string): Command {
  return () => [editMember(id, { removed: false })];
}

/**
 * Permanently revokes a device's token, and any invite or API token that the device may have made or held.
 * Devices linked from it are removed too, except those in `kept`.
 */
export function removeDevice(id: string, kept: readonly string[] = []): Command {
  return (context) => {
    const devices = [existing(context.state, 'device', id), ...devicesLinkedFrom(context.state, [id])];
    return removeDevices(devices, kept, ({ member }) => !member)(context);
  };
}

/** Only an altered app links more devices than this, and writing a change for each would freeze the GM's. */
const MAX_OWN_REMOVALS = 200;

function removeDevices(
  devices: readonly Device[],
  kept: readonly string[],
  alsoWithdraws: (invite: Invite) => boolean,
): Command {
  return (context) => {
    // Keep the actor's own device, which was often linked from the lost device that is being removed.
    const stays = ({ id }: Device): boolean => kept.includes(id) || id === context.actor.device;
    const [staying, removed] = [devices.filter(stays), devices.filter((device) => !stays(device))];
    const removedIds = new Set(removed.map(({ id }) => id));
    const removals = removed.flatMap(({ id, via = '' }, index): Draft[] => {
      const keeps = staying.flatMap((device) => (device.via === id ? device.id : []));
      // A removal of its own outlasts another GM's keeping the device. Past that many, its linker's has to do.
      if (index >= MAX_OWN_REMOVALS && removedIds.has(via) && keeps.length === 0) return [];
      return [{ entity: id, audience: 'gm', type: 'device.edited', payload: { removed: true, keeps } }];
    });
    const members = [...new Set(removed.map(({ member }) => member))];
    return [
      ...removals,
      ...withdrawInvites((invite) => alsoWithdraws(invite) || removedIds.has(invite.via ?? ''))(context),
      ...members.flatMap((member) => revokeApiTokensOf(member)(context)),
    ];
  };
}

function editMember(entity: string, payload: Payload<'member.edited'>): Draft {
  return { entity, audience: 'all', type: 'member.edited', payload };
}

export function renameMember(id: string, name: string): Command {
  return () => [editMember(id, { name: cleanName(name) })];
}
