import { existsSync } from 'node:fs';
import { networkInterfaces, type NetworkInterfaceInfo } from 'node:os';

const LOOPBACK = /^(localhost|127\.[\d.]+|::1)$/;
const LINK_LOCAL = /^169\.254\./;
const HOME_NETWORK = /^(192\.168|10|172\.(1[6-9]|2\d|3[01]))\./;
const VPN_NAME = /^(u?tun|tap|tailscale|wg|zt|zerotier)/i;

/**
 * The interfaces that join this computer to its own containers and virtual machines. `br0`, `br-lan`, `vmbr0`
 * and Hyper-V's external switch are left out on purpose, since they usually carry the computer's real address.
 */
const BRIDGE_NAMES = [
  /^(docker|br-[\da-f]{12}$|podman|cni|flannel|cali|cilium|kube|lxcbr|lxdbr|incusbr|veth(?!ernet))/i,
  /^(virbr|mpqemubr|bridge\d{3}$|vmnet|vmware|vnic|vbox|virtualbox)/i,
  /^vEthernet \((WSL|Default Switch|nat|Docker)/i,
];
/** Windows names the host adapters of VirtualBox and VMware like any other, such as "Ethernet 2". */
const BRIDGE_MAC = /^(0a:00:27|00:50:56:c0)/i;
/** VirtualBox and QEMU give this address to a guest that sits behind their NAT. */
const NAT_GUEST = '10.0.2.15';
/** Docker and Podman give a container an address from these ranges. */
const CONTAINER_NETWORK = /^(172\.(1[7-9]|2\d|3[01])|10\.8[89])\./;

export function isEveryNetwork(host: string): boolean {
  return host === '0.0.0.0' || host === '::';
}

/**
 * The hosts by which another device may reach a server that listens on `host`, the likeliest first.
 * A browser accepts a certificate only under one of its `names`.
 */
export function hostsForPhones(
  host: string,
  names: readonly string[] = [],
  interfaces = networkInterfaces,
  isContainer = runsInContainer,
): string[] {
  if (LOOPBACK.test(host)) return [];
  const certified = names.filter((name) => !LOOPBACK.test(name));
  if (certified.length > 0) return certified;
  if (!isEveryNetwork(host)) return [host];
  return Object.entries(interfaces())
    .flatMap(([name, addresses = []]) => addresses.map((info) => ({ ...info, name })))
    .filter(({ family, internal, address }) => family === 'IPv4' && !internal && !LINK_LOCAL.test(address))
    .filter((info) => !isOnBridge(info) && !(CONTAINER_NETWORK.test(info.address) && isContainer()))
    .sort((a, b) => rankOf(a) - rankOf(b))
    .map(({ address }) => address);
}

type NamedInterface = NetworkInterfaceInfo & { readonly name: string };

function isOnBridge({ name, mac, address }: NamedInterface): boolean {
  return BRIDGE_NAMES.some((pattern) => pattern.test(name)) || BRIDGE_MAC.test(mac) || address === NAT_GUEST;
}

/** The lower the rank, the likelier it is that a phone on the Wi-Fi reaches the address. */
function rankOf({ name, address }: NamedInterface): number {
  if (VPN_NAME.test(name)) return 3;
  // An address ending in .1 usually means that this computer is the gateway of a bridge or hotspot.
  if (address.endsWith('.1')) return 2;
  return HOME_NETWORK.test(address) ? 0 : 1;
}

/** Docker and Podman each leave a marker file. */
function runsInContainer(): boolean {
  return ['/.dockerenv', '/run/.containerenv'].some((file) => existsSync(file));
}
