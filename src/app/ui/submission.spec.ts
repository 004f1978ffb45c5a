import { ok } from '../../domain/result.js';
import { Submission } from './submission.js';

describe('a submission', () => {
  async function tapped(...names) {
    const [submission, log] = [new Submission(), [] as string[]];
    const tap = (name) => {
      const work = async () => {
        log.push(name);
        await new Promise((resolve) => setTimeout(resolve));
        return ok(log.push(`${name} stored`));
      };
      return submission.run(work, name === 'save' ? () => log.push('closed') : undefined);
    };
    await Promise.all(names.map(tap));
    await tap('later');
    return log.join(', ');
  }

  it('passes over a second tap', async () => {
    expect(await tapped('save', 'save', 'step')).toBe('save, save stored, closed, later, later stored');
    expect(await tapped('step', 'step')).toBe('step, step stored, later, later stored');
  });

  it('saves, once, after a step that is still being stored', async () => {
    expect(await tapped('step', 'save', 'save')).toBe(
      'step, step stored, save, save stored, closed, later, later stored',
    );
  });
});
