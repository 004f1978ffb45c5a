import { deviceLabel } from './device-label.js';

describe('a device’s label', () => {
  const CASES: [string, number, string][] = [
    [
      'Mozilla/5.0 (iPhone; CPU iPhone OS 18_1 like Mac OS X) Version/18.1 Mobile Safari/604.1',
      5,
      'iPhone, Safari',
    ],
    ['Mozilla/5.0 (Macintosh; Intel Mac OS X 10_15_7) Version/18.1 Safari/605.1.15', 5, 'iPad, Safari'],
    ['Mozilla/5.0 (Linux; Android 10; K) Chrome/131.0 Mobile Safari/537.36', 5, 'Android, Chrome'],
    ['Mozilla/5.0 (Windows NT 10.0) Chrome/131.0 Safari/537.36 Edg/131.0', 0, 'Windows, Microsoft Edge'],
    ['Something else', 0, 'Device'],
  ];
  for (const [userAgent, touchPoints, label] of CASES)
    it(`is ${label}`, () => expect(deviceLabel(userAgent, touchPoints)).toBe(label));
});
