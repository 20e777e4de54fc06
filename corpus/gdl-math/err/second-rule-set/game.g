(unit-type tank)
(table damage 1)
(include "navy")
