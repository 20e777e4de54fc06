(unit-type tank)
