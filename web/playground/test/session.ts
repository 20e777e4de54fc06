// A fresh page for each test. A test fails if the page throws, or asks another site for anything.

import assert from "node:assert/strict";
import { join } from "node:path";
import { after, test } from "node:test";
import type { BrowserContextOptions, Locator, Page } from "playwright-core";
import { launch, serve } from "../../tools/browser.js";
import { given } from "../../tools/environment.js";

/** Generous, since the WebAssembly may be unoptimised and the machine busy. */
const PATIENCE_MILLISECONDS = 120_000;

export const site = await serve(given("MODLANG_PLAYGROUND"));
const browser = await launch();
after(async () => {
  await browser.close();
  site.close();
});

export interface Visit extends BrowserContextOptions {
  hash?: string;
  skip?: string | false;
}

export function visit(
  name: string,
  { hash = "", skip, ...options }: Visit,
  run: (page: Page) => Promise<void>,
): void {
  test(name, { skip }, async () => {
    const context = await browser.newContext({
      viewport: { width: 1280, height: 820 },
      ...options,
    });
    const faults: string[] = [];
    context.setDefaultTimeout(PATIENCE_MILLISECONDS);
    context.on("weberror", (thrown) => faults.push(thrown.error().message));
    context.on(
      "console",
      (message) => /Content Security/.test(message.text()) && faults.push(message.text()),
    );
    context.on("request", (request) => {
      const isOwn = request.url().startsWith(site.url) || request.url().startsWith("blob:");
      if (!isOwn || request.method() !== "GET") faults.push(`${request.method()} ${request.url()}`);
    });
    try {
      const page = await context.newPage();
      await page.goto(site.url + hash);
      await run(page);
      assert.deepEqual(faults, []);
    } finally {
      await context.close();
    }
  });
}

/** Waits until `text` is to be seen. */
export async function see(within: Page | Locator, text: string | RegExp): Promise<void> {
  await within.getByText(text).filter({ visible: true }).first().waitFor();
}

export async function press(within: Page | Locator, name: string | RegExp): Promise<void> {
  await within.getByRole("button", { name }).first().click();
}

export async function screenshot(page: Page, name: string): Promise<void> {
  await page.screenshot({ path: join(given("MODLANG_SCREENSHOTS"), `${name}.png`) });
}

export async function assertFitsWindow(page: Page): Promise<void> {
  assert.equal(await page.evaluate("document.documentElement.scrollWidth - innerWidth"), 0);
}
