import type { CampaignState } from '../../changes/campaign-state.js';
import type { Device, Lookup } from '../../changes/entity.js';

/** How many times a seat can be passed from one device to the next. It bounds the work of checking a token. */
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

/** The id of the device that linked this one, then of the one that linked that, and so on. */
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

/** The devices that got their seats from these, directly or through each other, and still have them. */
export function devicesLinkedFrom(state: CampaignState, ids: readonly string[]): Device[] {
  const devices = liveDevices(state).map((device) => ({ device, via: linkerOf(state, device) }));
  const reached = new Set(ids);
  for (const id of reached) for (const { device, via } of devices) if (via === id) reached.add(device.id);
  return devices.flatMap(({ device }) => (reached.has(device.id) && !ids.includes(device.id) ? device : []));
}

/** A device of the first format does not name its linker. The server closed its link at the moment that it joined. */
function linkerOf(state: CampaignState, { via, member, created }: Device): string | undefined {
  const closedAt = (id: string): number | undefined => state.view('invite', id)?.stamps['gm'];
  return (
    via ?? state.list('invite').find((link) => link.member === member && closedAt(link.id) === created)?.via
  );
}

/** Such as "iPhone, Safari (3F9A)". The device shows the same code, which tells it from others of its model. */
export function deviceNameOf({ id, label = 'Device' }: Pick<Device, 'id' | 'label'>): string {
  return `${label} (${deviceCodeOf(id)})`;
}

export function deviceCodeOf(id: string): string {
  return id.slice(0, 4).toUpperCase();
}
