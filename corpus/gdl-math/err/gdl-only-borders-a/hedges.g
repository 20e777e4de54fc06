(game-module "hedges"
  (title "Test")
  )

(unit-type scout)
(terrain-type hedge (subtype border))
