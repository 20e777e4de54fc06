// Building elements. A string always becomes a text node, so nothing in a mod can become markup.

export type Child = Node | string | false | null | undefined;

type Properties<Built> = Partial<Omit<Built, "style" | "innerHTML" | "outerHTML">>;

export function element<Tag extends keyof HTMLElementTagNameMap>(
  tag: Tag,
  properties: Properties<HTMLElementTagNameMap[Tag]> = {},
  ...children: Child[]
): HTMLElementTagNameMap[Tag] {
  const built = Object.assign(document.createElement(tag), properties);
  fill(built, ...children);
  return built;
}

export function box(className: string, ...children: Child[]): HTMLDivElement {
  return element("div", { className }, ...children);
}

export function button(label: string, onclick: () => void, className = ""): HTMLButtonElement {
  return element("button", { type: "button", className, onclick }, label);
}

export function code(text: string): HTMLElement {
  return element("code", {}, text);
}

export function hint(...children: Child[]): HTMLParagraphElement {
  return element("p", { className: "hint" }, ...children);
}

export function fill(parent: Element, ...children: Child[]): void {
  parent.replaceChildren(...children.filter((child): child is Node | string => !!child));
}

/** A message, with what it has between backticks as code. */
export function withCode(message: string): Child[] {
  return message.split(/`([^`]+)`/).map((part, at) => (at % 2 === 1 ? code(part) : part));
}

export function table(headings: string[], rows: Child[][]): HTMLElement {
  const head = headings.map((heading) => element("th", { scope: "col" }, heading));
  const body = rows.map((row) => element("tr", {}, ...row.map((cell) => element("td", {}, cell))));
  const parts = [element("thead", {}, element("tr", {}, ...head)), element("tbody", {}, ...body)];
  return box("scrolls", element("table", {}, ...parts));
}
