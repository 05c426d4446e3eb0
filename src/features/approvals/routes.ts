import { z } from 'zod';
import { checkedBody, route, type Route } from '../../api/route.js';
import { storeAndWait, waitQuery } from '../../api/waiting.js';
import { accessRequest } from './schema.js';

const decisionRoute = (verdict: 'approve' | 'deny', summary: string): Route =>
  route({
    id: `${verdict}Request`,
    method: 'POST',
    path: `/v1/requests/:request/${verdict}`,
    summary,
    needs: "to be an approver of one of the request's policies",
    query: waitQuery.extend({
      uid: z.string().optional().describe('The UID of the request that was shown. Any other of that name is refused.'),
      comment: z.string().optional().describe('For history.'),
    }),
    answer: 'Request',
    handle(exchange) {
      const { requests } = exchange.caller.client;
      const { request: name } = exchange.request.params as { request: string };
      return storeAndWait(
        exchange,
        () => requests[verdict](name, exchange.query),
        (decided, limits) => requests.wait(decided, limits),
      );
    },
  });

export const REQUEST_ROUTES = [
  route({
    id: 'listRequests',
    method: 'GET',
    path: '/v1/requests',
    summary: 'Requests for approval; a member gets those of its own tenants',
    needs: 'list approvalrequests, or get a tenant',
    query: z.strictObject({ tenant: z.string().optional().describe("Only this tenant's.") }),
    answer: 'RequestList',
    handle: async ({ caller, query }) => ({ items: await caller.client.requests.list(query) }),
  }),
  route({
    id: 'requestAccess',
    method: 'POST',
    path: '/v1/tenants/:name/requests',
    summary: 'Ask for a role for a time',
    needs: 'to be a member of a tenant whose approval policy allows it',
    body: 'required',
    takes: 'AccessRequest',
    answer: 'Request',
    handle: (exchange) =>
      exchange.caller.client.requests.askForAccess(exchange.name, checkedBody(exchange, accessRequest)),
  }),
  decisionRoute('approve', 'Approve a request'),
  decisionRoute('deny', 'Deny a request, or end access that was approved'),
];
