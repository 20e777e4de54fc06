(game-module "frail"
  (title "Test")
  )

(unit-type wisp (hp-max -3))
(terrain-type heath)
