import type { FastifyRequest } from 'fastify';
import { z } from 'zod';
import { send } from '../client/requests.js';
import { VERBS, type VerbAction } from '../client/verbs.js';
import type { Field, Verb, VerbRoute } from '../tenant/verb.js';
import { HttpError } from './problems.js';
import { flag, route, type Route } from './route.js';
import { CONDITIONAL, preconditionOf } from './versions.js';
import { answer, waitQuery } from './waiting.js';

function parameterFor({ value, required, description }: Field): z.ZodType {
  const schema = !value ? flag : required ? z.string() : z.string().optional();
  return schema.describe(`${description.charAt(0).toUpperCase()}${description.slice(1)}.`);
}

function idempotencyKeyOf({ headers }: FastifyRequest): string | undefined {
  const key = headers['idempotency-key']?.toString().replace(/^"(.*)"$/, '$1');
  if (key !== undefined && !/^[\w-]{1,64}$/.test(key))
    throw new HttpError(400, 'Idempotency-Key must be 1 to 64 letters, digits, - and _.');
  return key;
}

function verbRoute(verb: Verb<VerbAction>, { id, method, path, summary, needs, idempotencyKey }: VerbRoute): Route {
  const isIn = (text: string | undefined, { name }: Field): boolean => text?.split('/').includes(`:${name}`) === true;
  const other = [verb.route, verb.otherRoute].find((one) => one?.id !== id);
  const fields = (verb.input ?? []).filter((field) => !isIn(other?.path, field));
  const inQuery = fields.filter((field) => !isIn(path, field));
  const parameters: object = Object.fromEntries(inQuery.map((field) => [field.name, parameterFor(field)]));
  const keyHeader = idempotencyKey && { 'Idempotency-Key': `${idempotencyKey} Up to 64 letters, digits, - and _.` };
  return route({
    id,
    method: method ?? 'POST',
    path: `/v1/tenants/:name${path}`,
    summary: summary ?? verb.summary,
    needs: needs ?? `${['get', ...verb.rights.slice(0, -1)].join(', ')} and ${verb.rights.at(-1)} tenants`,
    query: waitQuery.extend(parameters),
    headers: { ...CONDITIONAL, ...keyHeader },
    answer: 'Receipt',
    async handle(exchange) {
      const { caller, name, query, request } = exchange;
      const given: Record<string, unknown> = { ...query, ...(request.params as object) };
      const valueOf = (field: Field): unknown => (field.value ? given[field.name] : given[field.name] === 'true');
      const further = fields.filter(valueOf).flatMap((field) => field.right ?? []);
      for (const right of [...verb.rights, ...further]) await caller.require(right, name);

      const input = Object.fromEntries(fields.map((field) => [field.name, valueOf(field)]));
      if (idempotencyKey) input.id = idempotencyKeyOf(request);
      return answer(exchange, () => send(caller.client.session, verb, name, input, preconditionOf(request.headers)));
    },
  });
}

export const VERB_ROUTES = Object.values<Verb<VerbAction>>(VERBS).flatMap((verb) =>
  [verb.route, verb.otherRoute].flatMap((one) => (one ? [verbRoute(verb, one)] : [])),
);
