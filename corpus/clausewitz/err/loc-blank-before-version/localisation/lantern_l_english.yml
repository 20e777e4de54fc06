l_english:
 lantern_fair:0 "Lantern Fair"
 lantern_boat: 0 "Barque"
