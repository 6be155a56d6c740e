import { once } from 'node:events';
import { createServer } from 'node:http';
import type { AddressInfo } from 'node:net';
import { text } from 'node:stream/consumers';
import type { ModelApi, Reply } from './modelApis';

/** A model on loopback that gives these replies in order, and records the request that each one answered. */
export async function scriptedModel(api: ModelApi, replies: readonly Reply[]) {
  const requests: string[] = [];
  const server = createServer(async (request, response) => {
    const body = await text(request);
    if (request.method !== 'POST') return void response.writeHead(404).end();
    // A host also asks for a title and the like. Only the conversation itself is offered tools.
    const isTurn = JSON.parse(body).tools?.length > 0;
    const reply = (isTurn && replies[requests.length]) || { text: 'Nothing more.' };
    if (isTurn) requests.push(JSON.stringify(JSON.parse(body)));
    response.writeHead(200, { 'content-type': 'text/event-stream' });
    for (const event of api(reply, `scripted_${requests.length}`)) {
      response.write(`${'type' in event ? `event: ${event.type}\n` : ''}data: ${JSON.stringify(event)}\n\n`);
    }
    response.end();
  });
  await once(server.listen(0, '127.0.0.1'), 'listening');
  return {
    url: `http://127.0.0.1:${(server.address() as AddressInfo).port}`,
    requests,
    close: () => server.close().closeAllConnections(),
  };
}
