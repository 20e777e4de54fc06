// How far a check has come.

import { box, button, element, fill } from "../shared/dom.js";
import { counted } from "../shared/words.js";
import type { Progress } from "../worker/messages.js";

/** Files are read in bursts. After this long without one, those that were read are being checked. */
const PAUSE_MILLISECONDS = 500;

export class ProgressBar {
  readonly root: HTMLElement;
  private readonly bar = element("progress", { ariaLabel: "Progress" });
  private readonly doing = element("span");
  private pause: ReturnType<typeof setTimeout> | undefined;

  constructor(onstop: () => void) {
    this.root = box("working card", this.bar, this.doing, button("Stop", onstop));
    this.root.hidden = true;
  }

  start(): void {
    this.showEndless("Looking for mods…");
    this.root.hidden = false;
  }

  show({ read, total }: Progress): void {
    clearTimeout(this.pause);
    this.bar.value = read / total;
    fill(this.doing, `Read ${read.toLocaleString("en")} of ${counted(total, "file")}…`);
    const checking = (): void => this.showEndless(`Checking ${counted(total, "file")}…`);
    this.pause = setTimeout(checking, PAUSE_MILLISECONDS);
  }

  end(): void {
    this.root.hidden = true;
  }

  private showEndless(doing: string): void {
    clearTimeout(this.pause);
    this.bar.removeAttribute("value");
    fill(this.doing, doing);
  }
}
