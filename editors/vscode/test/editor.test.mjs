// Drives the installed package in code-server, through Chromium.
// MODLANG_VSIX names the package; screenshots go to MODLANG_SCREENSHOTS.

import assert from "node:assert/strict";
import { execFileSync, spawn } from "node:child_process";
import { once } from "node:events";
import { cpSync, mkdirSync, mkdtempSync, readFileSync, rmSync, writeFileSync } from "node:fs";
import { tmpdir } from "node:os";
import { basename, dirname, join } from "node:path";
import { createInterface } from "node:readline";
import { after, afterEach, before, test } from "node:test";
import { setTimeout as sleep } from "node:timers/promises";
import { chromium } from "playwright-core";

const scratch = mkdtempSync(join(tmpdir(), "modlang-editor-"));
const mods = join(scratch, "mods");
const EDICT = "dikes/common/edicts/dikes.txt";
const EVENT = "dikes/events/floods.txt";
const BUILDING = "dikes/common/buildings/mills.txt";
const FILES = {
  [BUILDING]: "mill={\nicon=mill_icon\nprerequisites = { tech_pumps, tech_mills, tech_sails }\n}\n",
  "dikes/common/scripted_variables/sizes.txt": "@mill_size = 3\n",
  "dikes/localisation/dikes_l_english.yml":
    '\ufeffl_english:\n mill_icon:0 "``` <b>Mill</b> [a](b)"\n',
  "dikes/modlang.toml": 'game = "stellaris"\n',
  "dikes/README.txt": "Dikes, {sluices\n",
  [EDICT]:
    "dikes = {\n\tprerequisites = { tech_pumps, tech_mills }\n\teffect = { set_country_flag = diked }\n}\n",
  [EVENT]:
    "namespace = flood\ncountry_event = {\n\tid = flood.1\n\ttrigger = { has_country_flag = diked\n}\n",
  "dikes/tests/size.txt":
    'test = {\n\tname = "large"\n\tworld = { country:a = { num_pops = 40 } }\n\tscope = country:a\n\texpect = { num_pops > 50 }\n}\n' +
    'test = {\n\tname = "small"\n\tworld = { country:a = { num_pops = 40 } }\n\tscope = country:a\n\texpect = { num_pops < 50 }\n}\n',
  "sparks/effects/sparks.tdf":
    "[sparks] { [smoke] {\nground = 1;\n[properties] { size = 2 r3 r3; } } }\n",
  "markup/markup.g":
    "(unit-type |<b>x</b>|)\n(material-type food)\n(table unit-storage-x (u* food 7))\n",
};
const SETTINGS = {
  "workbench.startupEditor": "none",
  "workbench.secondarySideBar.defaultVisibility": "hidden",
  "chat.disableAIFeatures": true,
  "git.enabled": false,
};
let server, browser, page;

function write(path, text) {
  mkdirSync(dirname(path), { recursive: true });
  writeFileSync(path, text);
}

async function pick(keys, typed, shown) {
  await page.keyboard.press(keys);
  await page.locator(".quick-input-widget input").pressSequentially(typed);
  await page.locator(".quick-input-list .monaco-list-row", { hasText: shown }).first().click();
}

const command = (title) => pick("F1", title, title.split(": ").at(-1));

async function open(path, place = "1") {
  await command("File: Open File...");
  const input = page.locator(".quick-input-widget input");
  await page.locator(".quick-input-title", { hasText: "Open File" }).waitFor();
  await page.locator(".quick-input-list .monaco-list-row").first().waitFor();
  await page.locator(".quick-input-progress.active").waitFor({ state: "detached" });
  await input.fill(join(mods, path));
  await page.locator(".quick-input-list .monaco-list-row", { hasText: basename(path) }).click();
  await page.locator(".tab.active", { hasText: basename(path) }).waitFor();
  await pick("Control+g", place, /line/i);
}

async function saved(path, pattern) {
  for (
    let tries = 0;
    tries < 30 && !pattern.test(readFileSync(join(mods, path), "utf8"));
    tries++
  ) {
    await command("File: Save All Files");
    await sleep(500);
  }
  assert.match(readFileSync(join(mods, path), "utf8"), pattern);
}

const language = (name) => page.locator("#status\\.editor\\.mode", { hasText: name }).waitFor();

async function preview(path, place, languageName) {
  await command("View: Close All Editors");
  await open(path, place);
  await language(languageName);
  await command("modlang: Open Preview to the Side");
  return page.frameLocator("iframe.webview.ready").frameLocator("#active-frame");
}

before(async () => {
  Object.entries(FILES).forEach(([path, text]) => write(join(mods, path), text));
  for (const example of ["clausewitz", "decorate", "effect", "lantern"]) {
    cpSync(new URL(`../../../examples/${example}`, import.meta.url), join(mods, example), {
      recursive: true,
    });
  }
  write(join(scratch, "user/User/settings.json"), JSON.stringify(SETTINGS));
  const env = { ...process.env, EXTENSIONS_GALLERY: "{}" };
  const own = ["--config", join(scratch, "config.yaml"), "--user-data-dir", join(scratch, "user")];
  own.push("--extensions-dir", join(scratch, "extensions"));
  execFileSync("code-server", [...own, "--install-extension", process.env.MODLANG_VSIX], { env });
  const quiet = ["--disable-telemetry", "--disable-update-check", "--disable-workspace-trust"];
  const flags = [...own, ...quiet, "--auth", "none", "--bind-addr", "127.0.0.1:0"];
  server = spawn("code-server", flags, {
    env,
    detached: true,
    stdio: ["ignore", "pipe", "inherit"],
  });
  let address;
  for await (const line of createInterface(server.stdout)) {
    if ((address = line.match(/listening on (http\S+)/)?.[1])) break;
  }
  server.stdout.resume();
  const executablePath = execFileSync("which", ["chromium"], { encoding: "utf8" }).trim();
  browser = await chromium.launch({ executablePath });
  page = await browser.newPage({ viewport: { width: 1200, height: 720 } });
  page.setDefaultTimeout(20_000);
  await page.goto(`${address}?folder=${mods}`);
  await page.getByText("stellaris:").waitFor({ timeout: 120_000 });
});

afterEach(async ({ name }) => {
  await page?.screenshot({ path: join(process.env.MODLANG_SCREENSHOTS ?? scratch, `${name}.png`) });
  await page?.keyboard.press("Escape");
});

after(async () => {
  await browser?.close();
  if (server) {
    process.kill(-server.pid);
    await once(server, "exit");
  }
  rmSync(scratch, { recursive: true, force: true, maxRetries: 5 });
});

test("findings of files that are not open", async () => {
  await command("View: Focus Problems");
  await page
    .locator(".panel")
    .getByPlaceholder(/^Filter/)
    .fill("clausewitz/");
  await page.locator(".markers-panel").getByText("clausewitz/unclosed-block").waitFor();
  await page.locator(".markers-panel").getByText("clausewitz/comma").first().click();
  await page.locator(".tab.active", { hasText: "comma.md" }).waitFor();
  await page.locator(".view-line", { hasText: "clausewitz/comma" }).waitFor();
});

test("text files only inside a mod", async () => {
  await open(EDICT);
  await language("Paradox Script");
  await open("dikes/README.txt");
  await language("Plain Text");
});

test("a fix", async () => {
  await open(EDICT, "2:30");
  await page.locator(".squiggly-warning").first().waitFor({ state: "attached" });
  await page.keyboard.press("Control+.");
  await page.locator(".action-widget .monaco-list-row.action").first().waitFor();
  await page.keyboard.press("Enter");
  await saved(EDICT, /tech_pumps tech_mills/);
});

test("a rename", async () => {
  await open(EDICT, "3:38");
  await page.keyboard.press("F2");
  await page.locator(".rename-box input:focus").fill("kept_dry");
  await page.keyboard.press("Enter");
  await saved(EVENT, /has_country_flag = kept_dry/);
});

test("fix all and formatting", async () => {
  await open(BUILDING);
  await page.locator(".squiggly-warning").first().waitFor({ state: "attached" });
  await pick("F1", "Fix All", /^Fix All/);
  await saved(BUILDING, /\{ tech_pumps tech_mills tech_sails \}/);
  await pick("F1", "Format Document", /^Format Document(?! With)/);
  await saved(BUILDING, /^mill = \{\n\ticon = mill_icon/);
});

test("a hover in which markup stays text", async () => {
  await open(BUILDING, "2:12");
  await command("Show or Focus Hover");
  await page.locator(".monaco-hover", { hasText: "``` <b>Mill</b> [a](b)" }).waitFor();
});

test("a definition, references and completion", async () => {
  await open(EVENT, "4:38");
  await language("Paradox Script");
  await page.keyboard.press("F12");
  await page.locator(".tab.active", { hasText: basename(EDICT) }).waitFor();
  await language("Paradox Script");
  await command("Peek References");
  await page.locator(".peekview-widget").getByText(basename(EVENT)).first().waitFor();
  await page.keyboard.press("Escape");
  await open(BUILDING, "1");
  await language("Paradox Script");
  await page.keyboard.type("@size = @");
  await page.locator(".suggest-widget").getByText("mill_size").first().waitFor();
  await page.keyboard.press("Escape");
  await command("File: Revert File");
});

test("an expansion", async () => {
  await open("clausewitz/common/buildings/festival_buildings.txt", "5:8");
  await language("Paradox Script");
  await command("modlang: Show Expansion");
  await page
    .locator(".editor-group-container", { hasText: "Expansion" })
    .getByText("cost")
    .first()
    .waitFor();
});

test("a table in which markup stays text", async () => {
  await (await preview("markup/markup.g", "1", "Xconq GDL")).getByText("<b>x</b>").waitFor();
});

test("an animation", async () => {
  const frame = await preview("lantern/DECORATE.txt", "15", "DECORATE");
  await frame.getByText("A_NoBlocking").waitFor();
  // This fails unless the browser can read the picture.
  await frame.getByAltText("animation").evaluate((picture) => picture.decode());
});

test("an animation without its sprites", async () => {
  const frame = await preview("decorate/weapons.edf", "1", "DECORATE");
  await frame.locator(".stage").waitFor();
  await frame.getByText("has a picture").waitFor();
});

test("a plot", async () => {
  await (
    await preview("sparks/effects/sparks.tdf", "3", "Spring TDF")
  )
    .getByAltText("plot")
    .waitFor();
});

test("a path", async () => {
  await (
    await preview("effect/effects/comet.effect", "1", "Hammerwatch")
  )
    .getByAltText("plot")
    .waitFor();
});

test("script tests", async () => {
  await command("Testing: Focus on Test Explorer View");
  await page.getByText("dikes/tests/size.txt").waitFor();
  await command("Test: Run All Tests");
  await page
    .locator(".test-explorer .result-summary", { hasText: /^\D*(\d+)\/(?!\1)\d/ })
    .waitFor();
  await page.getByText("the test `large` failed").first().waitFor();
});

test("setting a mod up from the status bar", async () => {
  await open(EDICT);
  await page.getByText("stellaris:").click();
  await page.locator(".monaco-dialog-box", { hasText: "modlang init" }).waitFor();
});
