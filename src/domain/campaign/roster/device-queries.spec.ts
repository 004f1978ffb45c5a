import { altered, seatTable } from '../../testing/replica.js';
import { deviceNameOf, devicesLinkedBy, devicesLinkedFrom, liveDevices } from './device-queries.js';
import { deviceIdOf } from './ids.js';
import { removeDevice, removeMember, seatDevice } from './member-commands.js';

describe('linked devices', () => {
  let gm;
  const labels = (devices) => devices.flatMap(({ label }) => label ?? []);
  const link = (token, from, member, linkersMember = member) =>
    gm.run(seatDevice(token, token, { id: deviceIdOf(from), member: linkersMember }), {
      id: member,
      role: 'gm',
    });

  beforeEach(() => {
    ({ gm } = seatTable());
    link('laptop', 'ann', 'ann');
    link('finder', 'ann', 'ann');
    link('friend', 'finder', 'ann');
  });

  it('are shown with the device that linked them, and go with it unless they are kept', () => {
    expect(labels(devicesLinkedFrom(gm.state, [deviceIdOf('ann')]))).toEqual(['laptop', 'finder', 'friend']);
    gm.run(removeDevice(deviceIdOf('ann'), [deviceIdOf('laptop'), deviceIdOf('friend')]));
    link('unseen', 'finder', 'ann');
    expect(labels(liveDevices(gm.state))).toEqual(['laptop', 'friend']);
  });

  it('stay removed when another GM, apart, has kept them', () => {
    const [keeping] = gm.attempt(removeDevice(deviceIdOf('ann'), [deviceIdOf('laptop')])).value;
    gm.run(removeDevice(deviceIdOf('ann')));
    const later = altered(keeping, { stamp: 9000 });
    gm.changes.set(later.id, later);
    expect(labels(liveDevices(gm.state))).toEqual([]);
  });

  it('go with a removed GM who gave them other members’ seats', () => {
    link('bos', 'ann', 'bo', 'ann');
    expect(labels(devicesLinkedBy(gm.state, 'ann'))).toEqual(['bos']);
    gm.run(removeMember('ann'));
    expect(labels(liveDevices(gm.state))).not.toContain('bos');
  });

  it('include the GM’s own, which always stays', () => {
    link('tablet', 'gm', 'gm');
    gm.run(removeDevice(deviceIdOf('gm')), { ...gm.actor, device: deviceIdOf('tablet') });
    expect(labels(liveDevices(gm.state))).toContain('tablet');
  });

  it('have names that tell two of one model apart', () =>
    expect(['ab12cd', '98fe76'].map((id) => deviceNameOf({ id, label: 'iPhone' }))).toEqual([
      'iPhone (AB12)',
      'iPhone (98FE)',
    ]));
});
