(game-module "void"
  (title "Test")
  )

(unit-type scout (hp-max 2))
