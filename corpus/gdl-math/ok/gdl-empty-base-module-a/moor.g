(game-module "moor"
  (title "Test")
  (base-module "")
  )

(unit-type scout)
(terrain-type heath)
