// "Try a language", used as a person would.

import assert from "node:assert/strict";
import type { Locator, Page } from "playwright-core";
import { assertFitsWindow, press, screenshot, see, site, visit } from "./session.js";

const editor = (page: Page): Locator => page.getByRole("textbox", { name: "Editor" });
const choose = (page: Page, name: string): Promise<void> =>
  page.getByRole("radio", { name }).check();

async function retype(page: Page, text: string): Promise<void> {
  await editor(page).press("ControlOrMeta+a");
  await page.keyboard.insertText(text);
}

visit("Paradox script is expanded, tested, fixed and formatted", {}, async (page) => {
  await see(page, "value = 100");
  await see(page, "Tests: 1 passed, 1 failed");
  await screenshot(page, "paradox");
  await press(page, "clausewitz/reversed-comparison");
  await see(page.getByRole("dialog"), "Good");
  await screenshot(page, "rule");
  await page.keyboard.press("Escape");
  await press(page, "Likely fix: write >=");
  await see(page, "Tests: 2 passed, 0 failed");
  await see(page, "No findings");

  // Findings count bytes, and the editor does not.
  await retype(page, '# 穀物 🌾\na={b="é",c=2}');
  await press(page, "Fix: remove the comma");
  await see(editor(page), 'a={b="é" c=2}');
  await press(page, "Format");
  await see(editor(page), 'b = "é"');
  await retype(page, "a = {");
  await see(page, "clausewitz/unclosed-block");
  await press(page, "Format");
  await see(page, "Mend the syntax errors first.");
});

visit("DECORATE and EDF have a table and a timeline", { colorScheme: "dark" }, async (page) => {
  await choose(page, "DECORATE");
  await see(page, "then it repeats from tic 0");
  await page.getByLabel("From").selectOption("Missile");
  await see(page.locator(".timeline .bright"), "A_PosAttack");
  await screenshot(page, "decorate-dark");
  await press(page, "Likely fix: write A_Scream");
  await see(page.getByRole("table"), "A_Scream");

  await choose(page, "Eternity EDF");
  await see(page.getByRole("table"), "Jump(64, Flare)");
  await retype(page, "Spawn:\n  BARE AB 7\n  stop\n");
  await see(page, "14 tics (0.40 seconds), then it is removed");
});

visit("a CEG string and an effect follow their sliders", {}, async (page) => {
  await choose(page, "Spring CEG");
  await see(page, "y: 9 to 25.5");
  await page.getByLabel("Value of Damage").fill("2000");
  await see(page, "y: 104 to 120.5");
  await press(page, "Likely fix: write r");
  await see(page, "z: -20 to 20");
  assert.equal(
    await page.getByRole("img", { name: "The spread of x" }).locator("rect").count(),
    40,
  );
  await screenshot(page, "ceg");

  await choose(page, "Hammerwatch effect");
  await see(page, "At t = 0.5, the value is 1.5");
  const before = await page.locator(".chart path").getAttribute("d");
  await page.getByRole("slider", { name: "bounces" }).press("End");
  await page.locator(`.chart path:not([d="${before}"])`).waitFor();
  await screenshot(page, "effect");
  await retype(page, "depth / (t - t)");
  await see(page, "the value is infinite or not a number");
  await page.getByRole("slider", { name: "depth" }).waitFor();
});

visit("GDL can be explored with the keyboard alone", {}, async (page) => {
  const keys = async (...names: string[]): Promise<void> => {
    for (const name of names) await page.keyboard.press(name);
  };
  await keys("Tab", "Tab", "Tab", "Tab", "ArrowLeft", "ArrowLeft");
  await see(page, "(30 50 70)");
  await keys("ArrowRight");
  await see(page, "Why village, food is 200");
  // Past Share, Reset, the editor and the two lists.
  await keys("Tab", "Tab", "Tab", "Tab", "Tab", "Tab", "ArrowDown");
  await see(page, "Why keep, food is 80");
  await keys("ArrowRight");
  await see(page, "(/ 40 3) = 13");
  await screenshot(page, "gdl");
  await keys("Tab", "Enter");
  assert.equal(await page.evaluate("getSelection().toString()"), "(u* m* 10)");
  await page.getByLabel("Table", { exact: true }).selectOption("damage");
  await see(page.getByRole("table"), "2d6+1");
});

visit("a link shares the text, which stays text", {}, async (page) => {
  const markup = "<img/src=x/onerror=alert(1)>";
  await choose(page, "GDL table");
  await retype(
    page,
    `(unit-type |${markup}|) (material-type 米) (table unit-storage-x (u* m* 7)) (${markup})`,
  );
  await press(page, "Share");
  await see(page, /The link is/);
  const link = page.url();
  await page.goto("about:blank");
  await page.goto(link);
  await see(page.getByRole("table"), markup);
  await see(editor(page), "米");
  assert.equal(await page.locator("main img[src=x]").count(), 0);

  await page.goto(link.slice(0, -20));
  await see(page, "This link is damaged");
});

visit("a huge text gets a message, and the page goes on", {}, async (page) => {
  await choose(page, "GDL value");
  await retype(page, "(".repeat(5000));
  await see(page, "gdl/limit");
  await retype(page, "1 ".repeat(300_000));
  await see(page, "The editor takes 500,000 characters");
  await press(page, "Reset");
  await see(page, "(30 50 70)");
});

visit("a worker that crashes or hangs gets a message, and is replaced", {}, async (page) => {
  // Stands in for the worker's script, until the route is taken away.
  const breakWorker = async (body: string): Promise<void> => {
    await page
      .context()
      .route(`${site.url}worker.js`, (route) =>
        route.fulfill({ body, contentType: "text/javascript" }),
      );
    await page.reload();
  };
  const assertRecovers = async (): Promise<void> => {
    await page.context().unrouteAll();
    await choose(page, "GDL value");
    await see(page, "(30 50 70)");
  };
  await breakWorker(
    'onmessage = () => postMessage({ kind: "crashed", message: "no memory is left" });',
  );
  await see(page, "No memory is left.");
  await assertRecovers();

  await page.clock.install();
  const started = page.waitForEvent("worker");
  await breakWorker("onmessage = () => {};");
  await started;
  await page.clock.fastForward(20_000);
  await see(page, "This was stopped after 20 seconds.");
  await assertRecovers();
});

visit(
  "it fits a narrow window, in light and dark",
  { viewport: { width: 360, height: 1100 } },
  async (page) => {
    const background = (): Promise<unknown> =>
      page.evaluate("getComputedStyle(document.documentElement).backgroundColor");
    const light = await background();
    await press(page, "Light or dark");
    assert.notEqual(await background(), light);
    for (const tab of await page
      .getByRole("radiogroup", { name: "Language" })
      .getByRole("radio")
      .all()) {
      await tab.check();
      await page.locator(".findings h2").waitFor();
      await assertFitsWindow(page);
    }
    await screenshot(page, "narrow-dark");
  },
);
