// What the editor starts with. Some have a mistake to find and fix.

import type { Language } from "modlang";
import { CegView } from "../views/ceg.js";
import { ClausewitzView } from "../views/clausewitz.js";
import { DecorateView } from "../views/decorate.js";
import { EffectView } from "../views/effect.js";
import { GdlTableView } from "../views/gdl-table.js";
import { GdlValueView } from "../views/gdl-value.js";
import type { View, ViewContext } from "../views/view.js";

export interface Example {
  /** Links hold it, so it must not change. */
  id: string;
  title: string;
  lead: string;
  language: Language;
  view: new (context: ViewContext) => View;
  /** Texts by their paths. Links hold them in this order. */
  files: Record<string, string>;
  /** Whether the text is no file, so that its "path" is only a title. */
  isExpression?: true;
  canFormat?: true;
}

export const EXAMPLES: Example[] = [
  {
    id: "paradox",
    title: "Paradox script",
    lead: "A small Stellaris mod, shown as the game sees it. One slip makes a test fail: mend it, and watch.",
    language: "clausewitz",
    view: ClausewitzView,
    canFormat: true,
    files: {
      "events/events.txt": `namespace = harvest
@granary = 400

country_event = {
	id = harvest.1
	hide_window = yes
	is_triggered_only = yes
	trigger = { num_pops => 20 }
	immediate = {
		store_food = { AMOUNT = @[ granary / 4 ] }
	}
}
`,
      "common/scripted_effects/effects.txt": `# In peace, BONUS times as much is stored.
store_food = {
	set_variable = { which = stored value = $AMOUNT$ }
	if = {
		limit = { is_at_war = no }
		multiply_variable = { which = stored value = $BONUS|1.5$ }
	}
}
`,
      "tests/tests.txt": `test = {
	name = "more is stored in peace"
	world = { country:a = { num_pops = 40 is_at_war = no } }
	scope = country:a
	event = harvest.1
	expect = { check_variable = { which = stored value = 150 } }
}

test = {
	name = "a small country has no harvest"
	world = { country:a = { num_pops = 5 } }
	scope = country:a
	event = harvest.1
	expect = { fired = no }
}
`,
    },
  },
  {
    id: "decorate",
    title: "DECORATE",
    lead: "A monster for ZDoom. See the states that the engine builds, and what is on screen in each tic.",
    language: "decorate",
    view: DecorateView,
    canFormat: true,
    files: {
      DECORATE: `actor Sentry 20000
{
  Monster
  States
  {
  Spawn:
    POSS AB 10 A_Look
    Loop
  See:
    POSS ABCD 4 A_Chase
    Loop
  Missile:
    POSS E 10 A_FaceTarget
    POSS F 4 Bright A_PosAttack
    Goto See
  Death:
    POSS H 5 A_Screem
    POSS L -1
    Stop
  }
}
`,
    },
  },
  {
    id: "eternity",
    title: "Eternity EDF",
    lead: "A thing for the Eternity Engine, whose states are in a dialect of DECORATE. A bare state block works too.",
    language: "decorate",
    view: DecorateView,
    canFormat: true,
    files: {
      "things.edf": `thingtype Brazier
{
  doomednum 20001
  states
  @"
  Spawn:
    BRZR ABC 6 bright
    BRZR D 3 bright A_Jump(64, Flare)
    loop
  Flare:
    BRZR EF 4 bright
    goto Spawn
  "@
}
`,
    },
  },
  {
    id: "ceg",
    title: "Spring CEG",
    lead: "A property of an explosion in Spring or Recoil. `r` adds a random amount, `i` some for each particle, and `d` some for the damage.",
    language: "ceg",
    view: CegView,
    isExpression: true,
    files: { "Operator string": "-20 r20 r20, 4 i1.5 r3 d0.05, -20 R40" },
  },
  {
    id: "effect",
    title: "Hammerwatch effect",
    lead: "An attribute of an effect in Heroes of Hammerwatch. `t` runs from 0 to 1, and every other name becomes a slider.",
    language: "effect",
    view: EffectView,
    isExpression: true,
    files: { Expression: "height * abs(sin(t * pi * bounces)) * (1 - t)" },
  },
  {
    id: "gdl-value",
    title: "GDL value",
    lead: "Arithmetic in Xconq's game language, where numbers and lists mix. The last form gives the value.",
    language: "gdl",
    view: GdlValueView,
    isExpression: true,
    files: { Forms: "(define base (10 20 30))\n(define bonus 5)\n\n(* (+ base bonus) 2)\n" },
  },
  {
    id: "gdl-table",
    title: "GDL table",
    lead: "A game module for Xconq. Choose a cell to see why it has its value.",
    language: "gdl",
    view: GdlTableView,
    files: {
      "hamlet.g": `(unit-type raider)
(unit-type village)
(unit-type keep)
(material-type food)
(material-type ore)

(define burden 40)
(define places (village keep))

(table unit-storage-x
  (u* m* 10)
  (places food (* (5 2) burden))
  (keep ore (/ burden 3)))

(table damage
  (raider u* (1d4 2d6+1 1)))
`,
    },
  },
];
