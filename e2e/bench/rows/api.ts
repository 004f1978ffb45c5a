import { transportTo } from '../connection.js';
import { sampleInterleaved, timed } from '../figures.js';
import { reportGrowth } from './idle.js';

const REQUESTS = {
  'A log page over the API': { method: 'GET', path: 'rolls?limit=50', body: '' },
  'A roll over the API': { method: 'POST', path: 'rolls', body: { expression: 'd20', visibility: 'public' } },
};

export async function api(setup) {
  const seeders = [await setup.campaign('small'), await setup.campaign('large')];
  const { send } = transportTo((await setup.server()).url);
  for (const [work, request] of Object.entries(REQUESTS)) {
    const ask = async ({ campaign, token }) => {
      const reply = await send({ ...request, token, path: `api/v1/campaigns/${campaign}/${request.path}` });
      if (reply.status >= 300) throw new Error(reply.text);
    };
    reportGrowth(
      work,
      await sampleInterleaved(
        60,
        seeders.map((seeder) => () => timed(() => ask(seeder))),
      ),
    );
  }
}
