// The licence texts of others' code that is compiled or bundled into ours.

import { execFileSync } from "node:child_process";
import { readFileSync, readdirSync } from "node:fs";
import { dirname, join } from "node:path";

export interface Dependency {
  name: string;
  folder: string;
}

interface Crate {
  name: string;
  version: string;
  source: string | null;
  manifest_path: string;
}

const TARGET = "wasm32-unknown-unknown";

/** The crates from a registry that end up in the WebAssembly module. */
export function crates(): Dependency[] {
  const cargo = (line: string): string =>
    execFileSync("cargo", line.split(" "), { encoding: "utf8", maxBuffer: 1 << 26 });
  const tree = cargo(
    `tree --locked --package modlang-wasm --target ${TARGET} --edges normal,no-proc-macro --prefix none`,
  );
  const used = new Set(tree.split("\n").map((line) => line.split(" ", 2).join(" ")));
  const metadata = cargo(`metadata --locked --format-version 1 --filter-platform ${TARGET}`);
  return (JSON.parse(metadata) as { packages: Crate[] }).packages
    .filter((crate) => crate.source !== null && used.has(`${crate.name} v${crate.version}`))
    .map((crate) => ({ name: crate.name, folder: dirname(crate.manifest_path) }));
}

/** The npm packages that hold these files. */
export function packagesOf(files: string[]): Dependency[] {
  const found = files.map((file) => /^.*node_modules\/((?:@[^/]+\/)?[^/]+)/.exec(file));
  return found.flatMap((match) => (match?.[1] ? [{ name: match[1], folder: match[0] }] : []));
}

/** Each text once, under the names of all that use it. */
export function licenceTexts(dependencies: Dependency[]): string {
  const users = new Map<string, Set<string>>();
  for (const { name, folder } of dependencies) {
    for (const file of readdirSync(folder, { withFileTypes: true })) {
      if (file.isFile() && /^(licen[cs]e|copying|copyright|notice)/i.test(file.name)) {
        const text = readFileSync(join(folder, file.name), "utf8").trim();
        users.set(text, (users.get(text) ?? new Set<string>()).add(name));
      }
    }
  }
  return [...users].map(([text, names]) => `==== ${[...names].join(", ")}\n\n${text}\n\n`).join("");
}
