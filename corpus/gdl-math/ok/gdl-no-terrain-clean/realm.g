(game-module "realm"
  (title "Test")
  )

(include "ground")
(unit-type scout)
