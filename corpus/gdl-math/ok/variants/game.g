(game-module "game"
  (base-module "rules")
  (variants (see-all true) ("Tough" tough true (true (add tank hp-max 9)))))
(include "supply" (rich true))
