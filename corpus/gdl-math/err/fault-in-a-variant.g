(game-module (variants (hard (true (add tnak hp-max 9)))))
(unit-type tank)
