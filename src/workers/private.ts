import { WorkerEntrypoint } from "cloudflare:workers";

/** Works only through a service binding's RPC, so a route added by mistake would expose nothing. */
export class PrivateWorker extends WorkerEntrypoint {
  override fetch(): Response {
    return new Response(null, { status: 404 });
  }
}
