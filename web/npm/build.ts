// Fills dist from src, and from the bindings that `cargo xtask dist npm` has written.

import { execSync } from "node:child_process";
import { copyFileSync, rmSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import { build } from "esbuild";
import { crates, licenceTexts } from "../tools/licences.js";
import { REPOSITORY } from "../tools/environment.js";

process.chdir(import.meta.dirname);
rmSync("dist", { recursive: true, force: true });
await build({
  absWorkingDir: import.meta.dirname,
  entryPoints: ["src/index.ts"],
  outdir: "dist",
  bundle: true,
  format: "esm",
  target: "es2022",
});
execSync("tsc --project tsconfig.types.json", { stdio: "inherit" });
copyFileSync("bindings/modlang_bg.wasm", "dist/modlang.wasm");
for (const name of ["LICENSE-APACHE", "LICENSE-MIT"]) {
  copyFileSync(join(REPOSITORY, name), name);
}
writeFileSync("THIRD-PARTY.txt", licenceTexts(crates()));
