import { fail, ok, type Result } from '../../../domain/result.js';
import { parseUrl } from '../../device/parse-url.js';

const THIS_MACHINE = /^((.+\.)?localhost\.?|127\.[\d.]+|0\.0\.0\.0|\[::1?\])$/;

/** Whether an address is a loopback address, which other devices cannot use. */
export function isLoopback(address: string): boolean {
  return THIS_MACHINE.test(new URL(address).hostname);
}

/** Parses a typed server address. `protocol` is the page's protocol, and the default for the address. */
export function readServerAddress(text: string, protocol: string): Result<string> {
  const typed = text.trim();
  const whole = /^[a-z]+:\/\//i.test(typed) ? typed : `${protocol}//${typed}`;
  const url = parseUrl(whole);
  if (!url || !/^https?:$/.test(url.protocol) || url.username || /\s/.test(typed))
    return fail('invalid-address', 'Enter an address such as https://tableside.example.org.', {
      field: 'name',
    });
  if (protocol === 'https:' && url.protocol === 'http:')
    return fail('insecure-address', 'An app that was opened over https can reach only https servers.', {
      field: 'name',
    });
  return ok(url.origin + url.pathname.replace(/\/?$/, '/'));
}
