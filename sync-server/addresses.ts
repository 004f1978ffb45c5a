import { networkInterfaces } from 'node:os';

const LOOPBACK = /^(localhost|127\.[\d.]+|::1)$/;
const HOME_NETWORK = /^(192\.168|10|172\.(1[6-9]|2\d|3[01]))\./;
/** Containers, virtual machines and VPNs, which a phone on the Wi-Fi cannot reach. */
const VIRTUAL = /^(docker|br-|bridge|veth|virbr|vmnet|vmware|vbox|virtualbox|u?tun|tap|tailscale|wg|zt)/i;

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
): string[] {
  if (LOOPBACK.test(host)) return [];
  const certified = names.filter((name) => !LOOPBACK.test(name));
  if (certified.length > 0) return certified;
  if (!isEveryNetwork(host)) return [host];
  return Object.entries(interfaces())
    .flatMap(([name, addresses = []]) =>
      addresses
        .filter(
          ({ family, internal, address }) => family === 'IPv4' && !internal && !/^169\.254\./.test(address),
        )
        .map(({ address }) => ({
          address,
          doubt: (VIRTUAL.test(name) ? 2 : 0) + (HOME_NETWORK.test(address) ? 0 : 1),
        })),
    )
    .sort((a, b) => a.doubt - b.doubt)
    .map(({ address }) => address);
}
