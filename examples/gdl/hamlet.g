(game-module "hamlet"
  (title "Hamlet")
  (variants
    ("Lean Years" lean false
      (true
        (add village hp-max 6)
        (table unit-storage-x add (village food (/ burden 2)))))))

(unit-type raider (hp-max 3))
(unit-type village (hp-max 10))

(include "goods")

(table unit-storage-x
  (u* m* 10)
  (village (food ore) (* (5 2) burden)))

(table damage
  (raider u* (1d4 2d6+1))
  (village raider 1))
