import { once } from "node:events";
import { createServer } from "node:http";
import { buffer } from "node:stream/consumers";

/** A local HTTP server that records its requests and answers with its `respond`. */
export async function serve(respond?) {
  const stub = {
    url: "",
    requests: [],
    respond,
    close: () => server.close().closeAllConnections(),
  };
  const server = createServer(async (request, response) => {
    stub.requests.push({ url: request.url, headers: request.headers, body: await buffer(request) });
    stub.respond(response, request);
  });
  await once(server.listen(0, "127.0.0.1"), "listening");
  stub.url = `http://127.0.0.1:${server.address().port}`;
  return stub;
}
