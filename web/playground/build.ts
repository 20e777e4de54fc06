// Writes the site into the folder that is given.

import { copyFileSync, cpSync, readFileSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import { build } from "esbuild";
import { licenceTexts, packagesOf } from "../tools/licences.js";

const site = process.argv[2];
if (!site) throw new Error("name the folder to write into");

const own = (path: string): string => join(import.meta.dirname, path);
const { metafile } = await build({
  entryPoints: ["src/main.ts", "src/worker/worker.ts", "styles/style.css"].map(own),
  entryNames: "[name]",
  outdir: site,
  bundle: true,
  minify: true,
  format: "esm",
  target: "es2022",
  metafile: true,
});
cpSync(own("public"), site, { recursive: true });
copyFileSync(own("../npm/dist/modlang.wasm"), join(site, "modlang.wasm"));

const texts = ["LICENSE-MIT", "LICENSE-APACHE", "THIRD-PARTY.txt"].map((name) =>
  readFileSync(own(`../npm/${name}`), "utf8"),
);
const bundled = licenceTexts(packagesOf(Object.keys(metafile.inputs)));
writeFileSync(join(site, "licences.txt"), [...texts, bundled].join("\n"));
