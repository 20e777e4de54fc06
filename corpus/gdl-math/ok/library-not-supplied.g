(game-module (base-module "standard"))
(add infantry hp-max 2)
