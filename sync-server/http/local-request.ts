import type { FastifyRequest } from 'fastify';

const LOOPBACK_ADDRESS = /^(::1|(::ffff:)?127\.[\d.]+)$/;
const LOOPBACK_HOST = /^(https?:\/\/)?(localhost|127\.[\d.]+|\[::1\])(:\d+)?$/i;
const PROXY_HEADER = /^(forwarded|via|x-forwarded-.+|x-real-ip|cf-connecting-ip)$/;

/**
 * Whether the request comes directly from a program on this computer. Local proxies and browsers showing a
 * foreign page also connect over loopback, so the headers must rule both out.
 */
export function isLocalRequest({ socket, headers }: FastifyRequest): boolean {
  const { host = '', origin = host } = headers;
  return (
    LOOPBACK_ADDRESS.test(socket.remoteAddress ?? '') &&
    LOOPBACK_HOST.test(host) &&
    LOOPBACK_HOST.test(origin) &&
    !Object.keys(headers).some((name) => PROXY_HEADER.test(name))
  );
}
