// Requests to the server. Addresses are relative, as the page's own may hold a secret.

import { language } from "./words.js";

/** The server has answered no, and says why. */
export class Refusal extends Error {
  /**
   * @param {string} message
   * @param {number} status
   */
  constructor(message, status) {
    super(message);
    this.status = status;
  }
}

/** The server is gone, or the request was called off. */
export class Silence extends Error {}

/**
 * The browser tells of a lost connection by a `TypeError`, which must not pass for a fault of the page's.
 * @param {unknown} cause
 * @returns {never}
 */
function silence(cause) {
  throw new Silence("no answer", { cause });
}

/**
 * A request with a `body` is a POST. A `Blob` goes as it is, and anything else as JSON.
 * @typedef {{ body?: object, query?: Record<string, number | string | boolean>, signal?: AbortSignal }} Options
 */

/**
 * @param {string} path
 * @param {Options} options
 */
async function request(path, { body, query = {}, signal }) {
  const address = new URL(`api/${path}?lang=${language}`, location.href);
  for (const [name, value] of Object.entries(query)) address.searchParams.set(name, String(value));
  const content = body instanceof Blob ? body : body && new Blob([JSON.stringify(body)], { type: "application/json" });
  const response = await fetch(address, { method: body ? "POST" : "GET", body: content, signal }).catch(silence);
  if (!response.ok) throw new Refusal(await response.text().catch(silence), response.status);
  return response;
}

/**
 * @template Answer
 * @param {string} path
 * @param {Options} options
 * @returns {Promise<Answer>}
 */
export async function ask(path, options = {}) {
  return (await request(path, options)).json().catch(silence);
}

/**
 * The events of a long task, which the server sends one to a line.
 * @template Event
 * @param {string} path
 * @param {Options} options
 * @returns {AsyncGenerator<Event>}
 */
export async function* events(path, options) {
  const reader = (await request(path, options)).body?.pipeThrough(new TextDecoderStream()).getReader();
  const read = () => reader?.read().catch(silence);
  let rest = "";
  for (let chunk = await read(); chunk && !chunk.done; chunk = await read()) {
    const lines = (rest + chunk.value).split("\n");
    rest = lines.pop() ?? "";
    for (const event of lines.map((line) => JSON.parse(line))) {
      if ("refusal" in event) throw new Refusal(event.refusal, 200);
      yield event;
    }
  }
}
