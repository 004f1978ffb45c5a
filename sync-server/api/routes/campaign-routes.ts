import * as z from 'zod';
import { renameCampaign, setRules } from '../../../src/domain/campaign/roster/campaign-commands.js';
import { rulesets } from '../../../src/domain/rulesets/registry.js';
import { writeInviteCode, writeInviteLink } from '../../../src/sync/invite-code.js';
import { credentialsOf } from '../../http/input.js';
import { isLocalRequest } from '../../http/local-request.js';
import type { SyncService } from '../../sync/sync-service.js';
import type { ApiRequests } from '../api-requests.js';
import { createCampaign, invite, join } from '../onboarding.js';
import { campaignEdits, newCampaign, roster, rosterOf, ruleset, rulesetOf } from '../shapes/campaigns.js';
import { inCampaign, listOf, name, role } from '../shapes/common.js';
import type { ApiScope } from './scope.js';

/** Routes for founding, inviting and joining. Only inviting needs a token. */
export function addOnboardingRoutes(api: ApiScope, sync: SyncService, apiRequests: ApiRequests): void {
  api.get(
    '/rulesets',
    {
      schema: {
        operationId: 'listRulesets',
        summary: 'List the rulesets',
        security: [],
        response: { 200: listOf(ruleset) },
      },
    },
    () => ({ items: rulesets.map(rulesetOf) }),
  );

  api.post(
    '/campaigns',
    {
      config: { budget: 'campaigns' },
      schema: {
        operationId: 'createCampaign',
        summary: 'Start a campaign, and get its GM’s token',
        security: [],
        body: newCampaign,
        response: { 201: z.object({ id: z.string(), token: z.string() }) },
      },
    },
    async (request, reply) => {
      const { campaign: id, token } = await createCampaign(sync, {
        ...request.body,
        isLocal: isLocalRequest(request),
      });
      return reply.status(201).send({ id, token });
    },
  );

  api.post(
    '/campaigns/:campaign/invites',
    {
      config: { budget: 'invites' },
      schema: {
        operationId: 'createInvite',
        summary: 'Invite any number of players for a week, or one GM for a day',
        params: inCampaign,
        body: z.strictObject({ role }),
        response: { 201: z.object({ code: z.string(), url: z.string() }) },
      },
    },
    async (request, reply) => {
      const link = await invite(apiRequests, credentialsOf(request), request.body.role);
      const url = writeInviteLink({ ...link, server: `${request.protocol}://${request.host}/` });
      return reply.status(201).send({ code: writeInviteCode(link), url });
    },
  );

  api.post(
    '/joins',
    {
      config: { budget: 'invites' },
      schema: {
        operationId: 'join',
        summary: 'Join with an invite’s code or link, and get a token',
        security: [],
        body: z.strictObject({ code: z.string().max(1000), name }),
        response: { 201: z.object({ campaignId: z.string(), token: z.string() }) },
      },
    },
    async ({ body }, reply) => {
      const { campaign: campaignId, token } = await join(sync, body);
      return reply.status(201).send({ campaignId, token });
    },
  );
}

export function addCampaignRoutes(api: ApiScope, apiRequests: ApiRequests): void {
  api.get(
    '/campaigns/:campaign',
    {
      schema: {
        operationId: 'getCampaign',
        summary: 'Get the roster',
        params: inCampaign,
        response: { 200: roster },
      },
    },
    (request) =>
      apiRequests.read(credentialsOf(request), async (caller) =>
        rosterOf(await caller.state(), caller.actor),
      ),
  );

  api.patch(
    '/campaigns/:campaign',
    {
      schema: {
        operationId: 'editCampaign',
        summary: 'Rename the campaign, or set its rules',
        params: inCampaign,
        body: campaignEdits,
        response: { 200: roster },
      },
    },
    (request) =>
      apiRequests.write(credentialsOf(request), async (caller) => {
        const { name, ...rules } = request.body;
        await caller.run((context) => [
          ...(name === undefined ? [] : renameCampaign(name)(context)),
          ...setRules(rules)(context),
        ]);
        return rosterOf(await caller.state(), caller.actor);
      }),
  );
}
