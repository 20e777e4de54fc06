l_english:
 lantern_fair:0 "Lantern Fair"
 lantern_boat.2-b:0 "Boat"
