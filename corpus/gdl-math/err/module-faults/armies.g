(game-module "armies" (variants (heavy (true (add tank hp-max 5)))))
(unit-type tank)
