(game-module "game" (default-base-module "nowhere"))
(include "armies" (heavvy true))
