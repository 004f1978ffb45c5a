import * as z from 'zod';
import { deleteFromSheet, type SheetPartKind } from '../../../src/domain/campaign/sheet/sheet-commands.js';
import type { CampaignState } from '../../../src/domain/changes/campaign-state.js';
import { existing } from '../../../src/domain/changes/command.js';
import type { Entities } from '../../../src/domain/changes/entity.js';
import { credentialsOf } from '../../http/input.js';
import type { ApiRequests } from '../api-requests.js';
import { id, inCampaign, itemOfCampaign, listOf } from '../shapes/common.js';
import { characters, groups, modifiers, resources, skills, type SheetResource } from '../sheet-resources.js';
import type { ApiScope } from './scope.js';

export function addSheetRoutes(api: ApiScope, apiRequests: ApiRequests): void {
  addResource(api, apiRequests, characters);
  addResource(api, apiRequests, groups);
  addResource(api, apiRequests, skills);
  addResource(api, apiRequests, modifiers);
  addResource(api, apiRequests, resources);
}

function characterIdOf(entity: Entities[SheetPartKind]): string {
  return 'character' in entity ? entity.character : entity.id;
}

function addResource<Kind extends SheetPartKind, New, Edits>(
  api: ApiScope,
  apiRequests: ApiRequests,
  resource: SheetResource<Kind, New, Edits>,
): void {
  const { kind, noun, shape } = resource;
  const many = `/campaigns/:campaign/${resource.path}`;
  const one = `${many}/:id`;
  const about = (verb: string, plural = ''): object => ({
    operationId: `${verb.toLowerCase()}${kind.replace(/^./, (first) => first.toUpperCase())}${plural}`,
    summary: `${verb} ${plural ? `the ${noun}s` : `a ${noun}`}`,
  });

  /** Throws not-found if the entity, or the character that it belongs to, is deleted. */
  const find = (state: CampaignState, id: string): Entities[Kind] => {
    const entity = existing(state, kind, id);
    existing(state, 'character', characterIdOf(entity));
    return entity;
  };
  const show = (state: CampaignState, id: string): unknown => resource.show(find(state, id), state);

  const filter = z.strictObject({ characterId: id.optional() });
  api.get(
    many,
    {
      schema: {
        ...about('List', 's'),
        params: inCampaign,
        querystring: filter,
        response: { 200: listOf(shape) },
      },
    },
    (request) =>
      apiRequests.read(credentialsOf(request), async (caller) => {
        const state = await caller.state();
        const { characterId } = request.query;
        const owners =
          characterId === undefined ? state.list('character') : [existing(state, 'character', characterId)];
        const ids = new Set(owners.map(({ id }) => id));
        const listed = state.list(kind).filter((each) => ids.has(characterIdOf(each)));
        return { items: listed.map((each) => resource.show(each, state)) };
      }),
  );

  api.post(
    many,
    {
      schema: {
        ...about('Create'),
        params: inCampaign,
        body: resource.creation,
        response: { 201: shape },
      },
    },
    async (request, reply) => {
      const created = await apiRequests.write(credentialsOf(request), async (caller) => {
        const [creation] = await caller.run(resource.create(request.body as New));
        return show(await caller.state(), creation?.entity ?? '');
      });
      return reply.status(201).send(created);
    },
  );

  api.get(one, { schema: { ...about('Get'), params: itemOfCampaign, response: { 200: shape } } }, (request) =>
    apiRequests.read(credentialsOf(request), async (caller) => show(await caller.state(), request.params.id)),
  );

  api.patch(
    one,
    {
      schema: {
        ...about('Edit'),
        params: itemOfCampaign,
        body: resource.edits,
        response: { 200: shape },
      },
    },
    (request) =>
      apiRequests.write(credentialsOf(request), async (caller) => {
        const { params, body } = request;
        await caller.run((context) => resource.edit(find(context.state, params.id), body as Edits)(context));
        return show(await caller.state(), params.id);
      }),
  );

  api.delete(
    one,
    { schema: { ...about('Delete'), params: itemOfCampaign, response: { 204: z.undefined() } } },
    async (request, reply) => {
      await apiRequests.write(credentialsOf(request), (caller) =>
        caller.run((context) => deleteFromSheet(kind, find(context.state, request.params.id).id)(context)),
      );
      return reply.status(204).send();
    },
  );
}
