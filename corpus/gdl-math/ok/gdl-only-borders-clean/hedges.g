(game-module "hedges"
  (title "Test")
  )

(unit-type scout)
(terrain-type heath)
(terrain-type hedge (subtype border))
