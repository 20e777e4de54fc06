(unit-type tank)
(unit-type truck)
(material-type fuel)
(material-type ammo)
