// "Check my mod", used as a person would.

import assert from "node:assert/strict";
import { mkdirSync, mkdtempSync, readFileSync, rmSync, writeFileSync } from "node:fs";
import { tmpdir } from "node:os";
import { dirname, join } from "node:path";
import { strFromU8, strToU8, unzipSync, zipSync } from "fflate";
import type { Locator, Page } from "playwright-core";
import { IS_UNOPTIMISED, NEEDS_REAL, REAL, REPOSITORY } from "../../tools/environment.js";
import { assertFitsWindow, press, screenshot, see, visit } from "./session.js";

const ON_MOD_PAGE = { hash: "#mod" };

const example = (path: string): string => join(REPOSITORY, "examples", path);
const picker = (page: Page, name: string): Locator => page.getByRole("region", { name });

async function chooseFolder(page: Page, name: string, folder: string): Promise<void> {
  const opened = page.waitForEvent("filechooser");
  await picker(page, name).getByRole("button", { name: "Choose a folder" }).press("Enter");
  await (await opened).setFiles(folder);
}

async function chooseFile(page: Page, name: string, bytes: Uint8Array): Promise<void> {
  const opened = page.waitForEvent("filechooser");
  await press(page, "Choose a zip, pk3 or files");
  await (
    await opened
  ).setFiles({ name, mimeType: "application/octet-stream", buffer: Buffer.from(bytes) });
}

/** Drags from the desktop, as far as the browser can tell. */
async function drop(page: Page, path: string): Promise<void> {
  const session = await page.context().newCDPSession(page);
  const data = { items: [], files: [path], dragOperationsMask: 1 };
  for (const type of ["dragEnter", "dragOver", "drop"] as const) {
    await session.send("Input.dispatchDragEvent", { type, x: 200, y: 250, data });
  }
}

function folderOf(files: Record<string, string>): string {
  const folder = mkdtempSync(join(tmpdir(), "modlang-mod-"));
  process.on("exit", () => rmSync(folder, { recursive: true }));
  for (const [path, text] of Object.entries(files)) {
    mkdirSync(dirname(join(folder, path)), { recursive: true });
    writeFileSync(join(folder, path), text);
  }
  return folder;
}

function zipped(files: Record<string, string>): Uint8Array {
  return zipSync(
    Object.fromEntries(Object.entries(files).map(([path, text]) => [path, strToU8(text)])),
  );
}

visit(
  "a folder's findings can be filtered, and script docs find them",
  ON_MOD_PAGE,
  async (page) => {
    await screenshot(page, "mod-empty");
    await chooseFolder(page, "Your mod", example("clausewitz-faults"));
    await see(page, /Checked \d+ files for Stellaris/);
    await see(page, "0 errors, 0 warnings");
    await page.getByText("Find more with").click();
    await chooseFolder(page, "Script docs", example("clausewitz-faults/logs"));
    await see(page, "1 error, 1 warning");
    await see(page.locator(".excerpt mark"), "has_ethik");
    await screenshot(page, "mod");

    await page.getByLabel("Group by").selectOption("Rule");
    await see(page.locator("summary"), "clausewitz/wrong-scope");
    await page.getByLabel("1 error").uncheck();
    assert.equal(await page.locator(".report .finding").count(), 1);
    await page.getByLabel("1 error").check();
    await page.getByLabel("Rule", { exact: true }).selectOption("clausewitz/wrong-scope");
    assert.deepEqual(await page.locator(".excerpt mark").allInnerTexts(), ["set_planet_flag"]);
    await page.getByRole("searchbox").fill("no such words");
    await see(page, "Showing 0 of");
  },
);

visit("a folder that is dropped on the editor is checked, with schemas", {}, async (page) => {
  await drop(page, example("clausewitz-schemas/common"));
  await see(page, "0 errors, 0 warnings");
  await page.getByLabel("Paradox game").selectOption("Hearts of Iron IV");
  await page.getByText("Find more with").click();
  await chooseFolder(page, "Schemas", example("clausewitz-schemas/rules"));
  await see(page.locator(".excerpt mark"), "sqare");
  await see(page, "for Hearts of Iron IV");
});

visit("the fixed files of a pk3 can be downloaded", ON_MOD_PAGE, async (page) => {
  const actor = (action: string): string =>
    `actor Imp2 { States { Death:\r\nTROO I 8 ${action}\r\nStop } }\r\n`;
  await chooseFile(
    page,
    "imps.pk3",
    zipped({ DECORATE: '#include "actors/imp.txt"\n', "actors/imp.txt": actor("A_Screem") }),
  );
  await see(page, "for Doom");
  await page.getByLabel("Also the likely fixes").check();
  const started = page.waitForEvent("download");
  await press(page, "Download fixed files (1 finding)");
  const files = Object.entries(unzipSync(readFileSync(await (await started).path())));
  assert.deepEqual(
    files.map(([path, bytes]) => [path, strFromU8(bytes)]),
    [["actors/imp.txt", actor("A_Scream")]],
  );
  await see(page, "Fixed 1 finding in 1 file.");
});

visit("what cannot be checked is said, and the page goes on", ON_MOD_PAGE, async (page) => {
  const ownGame = folderOf({ "modlang.toml": 'base = "../the-game"', "events/a.txt": "a = 1" });
  await chooseFolder(page, "Your mod", example("ceg"));
  await see(page, "Checked 1 of 2 files");
  await see(page, "1 Lua file could not be checked");
  await chooseFile(page, "half.zip", zipped({ "events/a.txt": "a = 1" }).slice(0, 40));
  await see(page, "this cannot be read");
  await chooseFile(page, "game.sd7", strToU8("7z"));
  await see(page, ".sd7 archives are not read");
  await chooseFile(page, "holiday.zip", zipped({ "beach.jpg": "" }));
  await see(page, "Nothing to check");
  await chooseFolder(page, "Your mod", ownGame);
  await see(page, "The mod's modlang.toml was not used");

  const bomb = Buffer.from(zipped({ "events/a.txt": "a = 1" }));
  const sizeInDirectory = bomb.indexOf("PK\x01\x02") + 24;
  bomb.writeUInt32LE(0x7fff_ffff, sizeInDirectory);
  await chooseFile(page, "bomb.zip", bomb);
  await see(page, "it unpacks to more than the limit");
});

visit(
  "a mod's text stays text, in a narrow window",
  { ...ON_MOD_PAGE, viewport: { width: 360, height: 1100 } },
  async (page) => {
    const markup = "<img src=x onerror=alert(1)>";
    await chooseFile(
      page,
      `${markup}.zip`,
      zipped({ [`events/${markup}.txt`]: `a = { b => "${markup}${"long".repeat(500)}" }` }),
    );
    await see(page.locator(".excerpt"), markup);
    await see(page.locator("summary"), markup);
    assert.equal(await page.locator("main img[src=x]").count(), 0);
    await assertFitsWindow(page);
    await screenshot(page, "mod-narrow");
  },
);

visit("a check shows progress, and can be stopped while it runs", ON_MOD_PAGE, async (page) => {
  // A small zip that expands to 150 million entries.
  const script = { "common/scripted_effects/a.txt": `big = { ${"a = $N$ ".repeat(5000)} }` };
  const calls = Array.from({ length: 100 }, (_, number) => `big = { N = ${number} }`).join("\n");
  const event = `country_event = { immediate = { ${calls} } }`;
  const events = Array.from(
    { length: 299 },
    (_, number) => [`events/${number}.txt`, event] as const,
  );
  await chooseFile(page, "long.zip", zipped({ ...script, ...Object.fromEntries(events) }));
  await see(page, /300 files…/);
  await press(page, "Stop");
  await see(page, "Stopped.");
  await chooseFolder(page, "Your mod", example("gdl"));
  await see(page, /Checked \d+ files for Xconq/);
});

const skip = NEEDS_REAL.skip || (IS_UNOPTIMISED && "unoptimised code is too slow for it");

visit("Stellaris Evolved is checked", { ...ON_MOD_PAGE, skip }, async (page) => {
  await drop(page, join(REAL, "clausewitz/stellaris-evolved"));
  await see(page, /Read [\d,]+ of 4,7\d\d files/);
  await screenshot(page, "mod-progress");
  await see(page, /Checked 4,7\d\d files for Stellaris/);
  await screenshot(page, "mod-stellaris");
  await page.getByRole("searchbox").fill("WebAssembly's stack");
  await see(page, "Showing 0 of");
});
