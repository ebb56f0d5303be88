import { setTimeout } from "node:timers/promises";
import { fileURLToPath } from "node:url";
import { chromium } from "playwright-core";

export const ROOT = fileURLToPath(new URL("../..", import.meta.url));

/** Only a failing test reaches the timeout, so it is long enough for a heavily loaded machine. */
export const TIMEOUT_MS = Number(process.env.MAPLINT_TEST_TIMEOUT_MS ?? 180_000);

export function getRequiredEnv(name) {
  if (!process.env[name]) {
    throw new Error(`${name} is not set: run the tests with scripts/test-editors`);
  }
  return process.env[name];
}

/** Calls `assertion` until it does not throw, and returns its result. Rethrows after `TIMEOUT_MS`. */
export async function waitUntil(assertion) {
  const deadline = Date.now() + TIMEOUT_MS;
  for (;;) {
    try {
      return await assertion();
    } catch (error) {
      if (Date.now() > deadline) {
        throw error;
      }
      await setTimeout(100);
    }
  }
}

/** Launches a Chromium that resolves no host but 127.0.0.1. */
export function launchBrowser() {
  return chromium.launch({
    executablePath: getRequiredEnv("CHROMIUM"),
    args: ["--disable-gpu", "--disable-quic", "--host-resolver-rules=MAP * ~NOTFOUND , EXCLUDE 127.0.0.1"],
  });
}
