import type { CampaignState } from '../../changes/campaign-state.js';
import type { Lookup } from '../../changes/entity.js';
import type { Device } from './device-kind.js';
import { deviceIdOf } from './ids.js';

/** The longest allowed chain of devices linking devices. The limit bounds the work of checking a token. */
export const MAX_LINK_DEPTH = 50;

/**
 * Whether a device was removed, or got its seat from a removed device and was not kept. The second case
 * covers a device that was linked after the GM last synced, and that the GM therefore never saw.
 */
export function isDeviceRemoved(campaign: Lookup, id: string): boolean {
  let linked: Device | undefined;
  let device = campaign.view('device', id)?.value;
  for (let depth = 0; device; depth++) {
    if (device.removed) return !(linked && device.keeps?.includes(linked.id));
    if (depth > MAX_LINK_DEPTH) return true;
    linked = device;
    device = device.via === undefined ? undefined : campaign.view('device', device.via)?.value;
  }
  return false;
}

/** The ids of the device that linked this device, of that device's own linker, and so on. */
export function linkersOf(campaign: Lookup, id: string): string[] {
  const linkers: string[] = [];
  let via = campaign.view('device', id)?.value?.via;
  for (
    ;
    via !== undefined && linkers.length <= MAX_LINK_DEPTH;
    via = campaign.view('device', via)?.value?.via
  )
    linkers.push(via);
  return linkers;
}

export function liveDevices(state: CampaignState): Device[] {
  return state.list('device').filter(({ id }) => !isDeviceRemoved(state, id));
}

export function devicesOf(state: CampaignState, member: string): Device[] {
  return liveDevices(state).filter((device) => device.member === member);
}

/** The devices, not yet removed, that were linked from the given devices directly or indirectly. */
export function devicesLinkedFrom(state: CampaignState, ids: readonly string[]): Device[] {
  // Devices in the first data format lack `via`. Find it on the invite that was closed at the same stamp.
  const closedLinks = new Map(
    state
      .list('invite')
      .map(({ id, member, via }) => [`${member} ${state.view('invite', id)?.stamps['gm']}`, via]),
  );
  const devices = liveDevices(state);
  const byLinker = new Map<string | undefined, string[]>();
  for (const { id, member, created, via = closedLinks.get(`${member} ${created}`) } of devices)
    if (!byLinker.get(via)?.push(id)) byLinker.set(via, [id]);
  const reached = new Set(ids);
  for (const id of reached) for (const linked of byLinker.get(id) ?? []) reached.add(linked);
  for (const id of ids) reached.delete(id);
  return devices.filter(({ id }) => reached.has(id));
}

/** Other members' devices that were linked from this member's devices. */
export function devicesLinkedBy(state: CampaignState, member: string): Device[] {
  return devicesLinkedFrom(
    state,
    devicesOf(state, member).map(({ id }) => id),
  );
}

/** Whether someone could still act as a GM without the device that holds this token. */
export function hasOtherGmAccess(state: CampaignState, token: string): boolean {
  const isGm = (id = ''): boolean =>
    state.get('member', id)?.role === 'gm' && !state.get('member', id)?.removed;
  return (
    liveDevices(state).some(({ id, member }) => id !== deviceIdOf(token) && isGm(member)) ||
    state.list('invite').some(({ recovery, closed, member }) => recovery && !closed && isGm(member))
  );
}

/** Such as "iPhone, Safari (3F9A)". The device displays the same code, to tell identical models apart. */
export function deviceNameOf({ id, label = 'Device' }: Pick<Device, 'id' | 'label'>): string {
  return `${label} (${deviceCodeOf(id)})`;
}

export function deviceCodeOf(id: string): string {
  return id.slice(0, 4).toUpperCase();
}
