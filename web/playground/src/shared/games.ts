import type { Language, clausewitz } from "modlang";
import type { Choices } from "./controls.js";

export const GAME_NAMES: Record<clausewitz.Game, string> = {
  stellaris: "Stellaris",
  eu4: "Europa Universalis IV",
  eu5: "Europa Universalis V",
  hoi4: "Hearts of Iron IV",
  ck2: "Crusader Kings II",
  ck3: "Crusader Kings III",
  vic2: "Victoria 2",
  vic3: "Victoria 3",
  imperator: "Imperator: Rome",
};

export const GAME_CHOICES = Object.entries(GAME_NAMES) as Choices<clausewitz.Game>;

/** The games that are modded in each language. */
export const GAMES_OF_LANGUAGE: Record<Language, string> = {
  ceg: "Spring or Recoil",
  clausewitz: "a Paradox game",
  decorate: "Doom (Eternity or ZDoom)",
  effect: "Heroes of Hammerwatch",
  gdl: "Xconq",
};
