(unit-type tank)
(include "armour")
