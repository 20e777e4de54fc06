// Links that hold the text. It lies after the `#`, which browsers send to no server.

import { deflateSync, inflateSync, strFromU8, strToU8 } from "fflate";

export const LINK_PREFIX = "#text=";

/** The most bytes that a link unpacks to. */
const MOST_BYTES = 1 << 20;

/** A longer link is cut off by many programs that might carry it. */
const MOST_CHARACTERS = 60_000;

export interface Shared {
  example: string;
  texts: string[];
}

export function toLink(shared: Shared): string {
  const json = strToU8(JSON.stringify(shared));
  const base64 = btoa(strFromU8(deflateSync(json, { level: 9 }), true));
  if (json.length > MOST_BYTES || base64.length > MOST_CHARACTERS) {
    throw new Error("this text is too long for a link");
  }
  return LINK_PREFIX + base64.replaceAll("+", "-").replaceAll("/", "_").replaceAll("=", "");
}

/** What the link holds, unless it is damaged. */
export function fromLink(hash: string): Shared | undefined {
  const base64 = hash.slice(LINK_PREFIX.length).replaceAll("-", "+").replaceAll("_", "/");
  if (base64.length > MOST_CHARACTERS) return undefined;
  try {
    const json = inflateSync(strToU8(atob(base64), true), { out: new Uint8Array(MOST_BYTES) });
    const { example, texts } = JSON.parse(strFromU8(json)) as Record<string, unknown>;
    const isText = (text: unknown): text is string => typeof text === "string";
    return isText(example) && Array.isArray(texts) && texts.every(isText)
      ? { example, texts }
      : undefined;
  } catch {
    return undefined;
  }
}
