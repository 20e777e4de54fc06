import typescript from "typescript-eslint";

export default typescript.config(
  { ignores: ["out"] },
  typescript.configs.recommendedTypeChecked,
  { languageOptions: { parserOptions: { projectService: true } } },
  { files: ["**/*.mjs"], extends: [typescript.configs.disableTypeChecked] },
);
