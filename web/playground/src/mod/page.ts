// "Check my mod": what to check, the progress, and the report.

import type { CheckOptions, clausewitz } from "modlang";
import { Select } from "../shared/controls.js";
import { box, element, fill, withCode } from "../shared/dom.js";
import { GAME_CHOICES } from "../shared/games.js";
import { counted, sentenceOf } from "../shared/words.js";
import { Backend } from "../worker/backend.js";
import type { ModRequest } from "../worker/mods.js";
import { topNames } from "./chosen.js";
import { Picker, type PickerText } from "./picker.js";
import { ProgressBar } from "./progress.js";
import { report } from "./report.js";

type Guide = "schemas" | "scriptDocs" | "base";

const MOD: PickerText = {
  title: "Your mod",
  about:
    "Drop its folder, zip or pk3 here. It is checked on your computer, and nothing is uploaded.",
  packed: "Choose a zip, pk3 or files",
};

const GUIDES: Record<Guide, PickerText> = {
  schemas: {
    title: "Schemas",
    about: "CWTools' `.cwt` files for a Paradox game, to check fields and their values.",
    packed: "Choose a zip",
  },
  scriptDocs: {
    title: "Script docs",
    about:
      "The logs in which a Paradox game lists its triggers and effects, to check their names and scopes.",
    packed: "Choose a zip",
  },
  base: {
    title: "Base game",
    about: "The game's own files, to check the names that your mod takes from them.",
    packed: "Choose a zip or WAD",
  },
};

export class ModPage {
  readonly root: HTMLElement;
  private readonly mod = new Picker(MOD, () => void this.check());
  private readonly guides = (Object.keys(GUIDES) as Guide[]).map(
    (guide) => [guide, new Picker(GUIDES[guide], () => void this.check())] as const,
  );
  private readonly game = new Select<clausewitz.Game | "">(
    "Paradox game",
    [["", "Tell from the mod"], ...GAME_CHOICES],
    () => void this.check(),
  );
  private readonly progress = new ProgressBar(() => this.backend?.stop());
  private readonly outcome = element("p", { className: "status", role: "status" });
  private readonly problem = element("p", { className: "problem", role: "alert" });
  private readonly reportSlot = box("");
  /** That of the work under way. Each run has its own, so that its memory is freed afterwards. */
  private backend: Backend | undefined;

  constructor() {
    const more = element(
      "details",
      { className: "guides" },
      element("summary", {}, "Find more with schemas, script docs or the base game"),
      box("pickers", ...this.guides.map(([, picker]) => picker.root)),
    );
    this.mod.root.append(this.game.root);
    const feedback = box("feedback", this.progress.root, this.problem, this.outcome);
    this.root = element("div", { id: "mod-page" }, this.mod.root, more, feedback, this.reportSlot);
  }

  drop(event: DragEvent): void {
    this.mod.drop(event);
  }

  private async check(): Promise<void> {
    fill(this.reportSlot);
    const request = this.request();
    await this.run(async (backend) => {
      if (this.mod.chosen.size === 0) return;
      const started = performance.now();
      const reply = await backend.call("checkMod", request);
      const seconds = (performance.now() - started) / 1000;
      fill(
        this.reportSlot,
        report(reply, seconds, (guesses) => void this.fix(request, guesses)),
      );
    });
  }

  private async fix(request: ModRequest, guesses: boolean): Promise<void> {
    await this.run(async (backend) => {
      const { fixes, files, zip } = await backend.call("fixMod", request, guesses);
      if (files === 0)
        return fill(this.outcome, "No fix held up under a second check, so no file changed.");
      download("fixed-files.zip", zip);
      const done = `Fixed ${counted(fixes, "finding")} in ${counted(files, "file")}.`;
      fill(this.outcome, `${done} Unpack fixed-files.zip over your mod.`);
    });
  }

  /** Ends the work under way, and shows the progress and the problems of this one. */
  private async run(work: (backend: Backend) => Promise<void>): Promise<void> {
    this.backend?.stop();
    const backend = (this.backend = new Backend({
      onProgress: (progress) => this.progress.show(progress),
    }));
    fill(this.problem);
    fill(this.outcome);
    this.progress.start();
    try {
      await work(backend);
    } catch (problem) {
      if (backend === this.backend) fill(this.problem, ...withCode(sentenceOf(problem)));
    }
    backend.stop();
    if (backend === this.backend) this.progress.end();
  }

  private request(): ModRequest {
    const files = new Map(this.mod.chosen);
    const options: CheckOptions = { paths: topNames(files), game: this.game.value || undefined };
    for (const [guide, { chosen }] of this.guides.filter(([, picker]) => picker.chosen.size > 0)) {
      // Each lies in a folder of its own beside the mod. The dot keeps it from being taken for a part of one.
      const folder = `.${guide}`;
      chosen.forEach((file, path) => files.set(`${folder}/${path}`, file));
      const [first = "", ...others] = topNames(chosen);
      const isLooseFile = chosen.has(first) && !/\.(zip|pk3|pke|sdz|wad)$/i.test(first);
      options[guide] = others.length > 0 || isLooseFile ? folder : `${folder}/${first}`;
    }
    return { files, options };
  }
}

function download(name: string, bytes: Uint8Array): void {
  const href = URL.createObjectURL(
    new Blob([bytes as Uint8Array<ArrayBuffer>], { type: "application/zip" }),
  );
  element("a", { href, download: name }).click();
  // The browser may still be asking where to save it.
  setTimeout(() => URL.revokeObjectURL(href), 600_000);
}
