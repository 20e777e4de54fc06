(unit-type ship)
(include "armour")
