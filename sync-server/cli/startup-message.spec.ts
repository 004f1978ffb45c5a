import decodeQR from 'qr/decode.js';
import { hostsForPhones } from './addresses.js';
import { startupMessage } from './startup-message.js';

describe('the hosts for phones', () => {
  const at = (address, family = 'IPv4', internal = false) => ({ address, family, internal });
  const interfaces = () => ({
    lo: [at('127.0.0.1', 'IPv4', true)],
    docker0: [at('172.17.0.1')],
    tailscale0: [at('100.64.0.7')],
    eth0: [at('169.254.3.3'), at('198.51.100.9')],
    wlan0: [at('fe80::1', 'IPv6'), at('192.168.1.4')],
  });

  it('begin with the home network, end with a VPN, and leave a bridge out', () =>
    expect(hostsForPhones('0.0.0.0', [], interfaces)).toEqual(['192.168.1.4', '198.51.100.9', '100.64.0.7']));

  const hostsAmong = (named, isContainer = () => false) =>
    hostsForPhones('0.0.0.0', [], () => named, isContainer);

  it('are never on the bridge of a container or virtual machine, even with no other network', () => {
    const names = [
      'docker0',
      'br-0123456789ab',
      'podman0',
      'cni0',
      'lxdbr0',
      'incusbr0',
      'virbr0',
      'bridge100',
    ];
    for (const name of [...names, 'vEthernet (WSL (Hyper-V firewall))', 'vEthernet (Default Switch)'])
      expect(hostsAmong({ [name]: [at('10.88.0.1')] }))
        .withContext(name)
        .toEqual([]);
    expect(hostsAmong({ 'Ethernet 2': [{ ...at('192.168.56.1'), mac: '0a:00:27:00:00:0c' }] })).toEqual([]);
  });

  it('are not the inner address of a container or virtual machine', () => {
    const named = { eth0: [at('172.17.0.2')] };
    expect([hostsAmong(named, () => true), hostsAmong(named)]).toEqual([[], ['172.17.0.2']]);
    expect(hostsAmong({ enp0s3: [at('10.0.2.15')] })).toEqual([]);
  });

  it('prefer the real address, also on a bridge, to a network that this computer runs', () => {
    for (const name of ['wlan0', 'br0', 'br-lan', 'vmbr0', 'vEthernet (External)'])
      expect(hostsAmong({ lab: [at('10.5.0.1')], [name]: [at('10.0.0.7')] }))
        .withContext(name)
        .toEqual(['10.0.0.7', '10.5.0.1']);
  });

  it('are the one address listened on, or none for loopback', () => {
    expect(hostsForPhones('10.0.0.2', [], interfaces)).toEqual(['10.0.0.2']);
    expect(hostsForPhones('127.0.0.1', ['table.example'], interfaces)).toEqual([]);
  });

  it('are the names in a certificate', () =>
    expect(hostsForPhones('::', ['localhost', 'table.example'], interfaces)).toEqual(['table.example']));
});

describe('the greeting', () => {
  const server = {
    url: 'http://localhost:80/',
    phoneUrls: ['http://192.168.1.4:80/', 'http://10.0.0.2:80/'],
  };
  const options = { lan: true, place: 'here' };

  /** Paints the blocks as a terminal would, and reads them as a camera would. */
  function scan(text, ink) {
    const lines = text.match(/[ ▀▄█]{25,}/g);
    const [width, height] = [lines[0].length * 8, lines.length * 16];
    const data = new Uint8Array(width * height * 4).map((_, index) => {
      const [x, y] = [(index >> 2) % width, Math.floor((index >> 2) / width)];
      const isInked = (y % 16 < 8 ? '▀█' : '▄█').includes(lines[y >> 4][x >> 3]);
      return index % 4 === 3 ? 255 : isInked ? ink : 255 - ink;
    });
    return { corner: data[0], text: decodeQR({ width, height, data }) };
  }

  it('draws the likeliest address dark on light, with colours and without', () => {
    const expected = { corner: 255, text: server.phoneUrls[0] };
    expect(scan(startupMessage(server, { ...options, colours: true }), 0)).toEqual(expected);
    expect(scan(startupMessage(server, options), 255)).toEqual(expected);
  });

  it('offers the other addresses and never localhost, and tells of guest mode', () => {
    const text = startupMessage(server, options);
    expect(text).toMatch(/running at http:\/\/192.168.1.4[^]*try http:\/\/10.0.0.2[^]*guest mode/);
    expect(text).not.toContain('localhost');
    expect(startupMessage({ ...server, phoneUrls: ['https://table.example/'] }, options)).not.toContain(
      'guest',
    );
  });

  it('gives the key that the server made, in words and in the code', () => {
    const text = startupMessage({ ...server, madeKey: 'abcd-2345' }, options);
    expect(text).toContain('server key to share a campaign: abcd-2345');
    expect(scan(text, 255).text).toBe(`${server.phoneUrls[0]}#key=abcd-2345`);
  });

  it('does not call a server private that is behind a proxy', () => {
    const text = startupMessage({ ...server, phoneUrls: [] }, { place: 'here', trustProxy: '127.0.0.1' });
    expect([text.includes('through your proxy'), /this computer/i.test(text)]).toEqual([true, false]);
  });

  it('says when phones cannot reach the server', () => {
    const alone = { ...server, phoneUrls: [] };
    expect(startupMessage(alone, options)).toContain('Phones cannot reach it');
    expect(startupMessage(alone, { place: 'here' })).toContain('add --lan');
  });

  it('does not call a server private that listens on every network with no address to offer', () => {
    const [inner, host] = [{ ...server, phoneUrls: [] }, '0.0.0.0'];
    expect(startupMessage(inner, { ...options, host })).toContain('the outer computer’s address');
    expect(startupMessage(inner, { place: 'here', host })).not.toMatch(/this computer only/i);
  });
});
