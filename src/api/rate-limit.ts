import {
  convertIPv4BinaryToString,
  convertIPv6ToBinary,
  distinctRemoteAddr,
} from "hono/utils/ipaddr";
import { Problem } from "../problem.ts";

const IPV4_IN_IPV6 = 0xffffn;

/** One subscriber has a whole IPv6 /64, and can pick any address in it. */
function subscriberOf(address: string): string {
  if (distinctRemoteAddr(address) !== "IPv6") return address;
  const bits = convertIPv6ToBinary(address);
  return bits >> 32n === IPV4_IN_IPV6
    ? convertIPv4BinaryToString(BigInt.asUintN(32, bits))
    : `${(bits >> 64n).toString(16)}/64`;
}

/** A limiter that is missing or fails lets nobody through. Callers of no address count as one. */
export async function checkRate(limiter: RateLimit | undefined, address = ""): Promise<void> {
  if (!limiter) {
    throw new Problem(
      "not_configured",
      "Callers without a key need the rate limit binding RATE_LIMIT. Add it, or set API_KEYS.",
    );
  }
  const { success } = await limiter
    .limit({ key: subscriberOf(address) })
    .catch((cause: unknown) => {
      throw new Problem("busy", "The rate limit could not be checked. Try again shortly.", {
        cause,
      });
    });
  if (!success)
    throw new Problem("rate_limited", "This address has sent too many requests. Wait a minute.");
}
