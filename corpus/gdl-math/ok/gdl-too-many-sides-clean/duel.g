(game-module "duel"
  (title "Test")
  )

(unit-type scout)
(terrain-type heath)
(set sides-max 2)
(side 1 (name "Ash"))
(side 2 (name "Elm"))
