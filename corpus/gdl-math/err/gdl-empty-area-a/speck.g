(game-module "speck"
  (title "Test")
  )

(unit-type scout)
(terrain-type heath)
(area 0 0)
