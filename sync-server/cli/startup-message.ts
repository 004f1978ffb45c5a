import encodeQR from 'qr';
import { isEveryNetwork } from './addresses.js';
import type { RunningServer } from './serve.js';

export interface StartupOptions {
  readonly lan?: boolean;
  /** The address that the server listens on. */
  readonly host?: string;
  readonly trustProxy?: string;
  /** Where the campaigns are kept. */
  readonly place: string;
  readonly colours?: boolean;
}

const BLACK_ON_WHITE = '\u001b[38;5;16;48;5;231m';
const RESET = '\u001b[0m';

export function startupMessage(
  { url, phoneUrls, madeKey, certificateExpires, notificationsLost }: Omit<RunningServer, 'close'>,
  options: StartupOptions,
): string {
  const [best, ...others] = phoneUrls;
  const lines = [
    `Tableside is running at ${(options.lan && best) || url}`,
    `Shared campaigns are kept in ${options.place}`,
  ];
  if (madeKey) lines.push(`A GM on another device needs this server key to share a campaign: ${madeKey}`);
  if (certificateExpires && certificateExpires < new Date())
    lines.push(`The certificate expired on ${certificateExpires.toISOString().slice(0, 10)}. Renew it.`);
  if (notificationsLost) {
    lines.push(
      'A test notification did not come back from PostgreSQL, so rolls will reach other devices up to 30 seconds late.',
      'A pooler in transaction mode does this. Connect directly, or through a pooler in session mode.',
    );
  }
  if (!best) lines.push(...adviceWithoutAddress(options));
  else if (options.lan) {
    const link = madeKey ? `${best}#key=${encodeURIComponent(madeKey)}` : best;
    lines.push('', ...drawQrCode(link, options), '');
    lines.push(
      `GM: scan this or open ${link} and start the campaign there, also if you are on this computer.`,
    );
    if (others.length > 0) lines.push(`If it does not open, try ${others.join(' or ')}`);
    if (best.startsWith('http:'))
      lines.push('Without https the app is in guest mode: it cannot be installed or started offline.');
  }
  return [...lines, 'Ctrl+C stops it.'].join('\n');
}

function adviceWithoutAddress({ lan, host = '', trustProxy }: StartupOptions): string[] {
  if (trustProxy && !lan) return ['Other devices reach it through your proxy.'];
  if (isEveryNetwork(host)) {
    if (!lan) return [];
    return [
      'No address for phones was found. Connect this computer to their network, or give its address with --host.',
      'In a container or virtual machine, forward the port and open the outer computer’s address.',
    ];
  }
  return [
    lan
      ? 'Phones cannot reach it: connect this computer to their network, give no --host or HOST, and start again.'
      : 'It listens on this computer only. For phones on your Wi-Fi, add --lan.',
  ];
}

/** Draws two QR rows per text line. Without colours, assumes light text on a dark terminal. */
function drawQrCode(text: string, { colours }: StartupOptions): string[] {
  const rows = encodeQR(text, 'raw', { border: 3 });
  const inked = (x: number, y: number): number => Number(Boolean(rows[y]?.[x]) === Boolean(colours));
  return rows.flatMap((row, y) => {
    if (y % 2 === 1) return [];
    const line = row.map((_, x) => ' ▀▄█'[inked(x, y) + 2 * inked(x, y + 1)]).join('');
    return colours ? BLACK_ON_WHITE + line + RESET : line;
  });
}
