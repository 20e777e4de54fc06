(unit-type ship)
(unit-type submarine)
