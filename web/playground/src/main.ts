// Puts the two pages together, and follows the address.

import { EditorPage } from "./editor/page.js";
import { LINK_PREFIX } from "./editor/link.js";
import { ModPage } from "./mod/page.js";
import { element } from "./shared/dom.js";

const pages = [
  { hash: "#editor", title: "Try a language", page: new EditorPage() },
  { hash: "#mod", title: "Check my mod", page: new ModPage() },
] as const;
const [editor, mod] = pages;
const links = pages.map(({ hash, title }) => element("a", { href: hash }, title));

function followAddress(): void {
  const current = location.hash === mod.hash ? mod : editor;
  pages.forEach((own, at) => {
    own.page.root.hidden = own !== current;
    links[at]?.setAttribute("aria-current", own === current ? "page" : "false");
  });
  if (location.hash.startsWith(LINK_PREFIX)) editor.page.openLink(location.hash);
}

function switchTheme(): void {
  const { style } = document.documentElement;
  const prefersDark = matchMedia("(prefers-color-scheme: dark)").matches;
  const isDark = style.colorScheme ? style.colorScheme === "dark" : prefersDark;
  style.colorScheme = isDark ? "light" : "dark";
}

/** A mod that is dropped anywhere is checked. Otherwise the browser would leave the page to show it. */
function acceptDrops(): void {
  const hasFiles = (event: DragEvent): boolean => !!event.dataTransfer?.types.includes("Files");
  addEventListener("dragover", (event) => hasFiles(event) && event.preventDefault());
  addEventListener("drop", (event) => {
    if (!hasFiles(event)) return;
    location.hash = mod.hash;
    mod.page.drop(event);
  });
}

document.querySelector("nav")?.append(...links);
document.querySelector("main")?.append(editor.page.root, mod.page.root);
document.querySelector("#theme")?.addEventListener("click", switchTheme);
addEventListener("hashchange", followAddress);
acceptDrops();
followAddress();
