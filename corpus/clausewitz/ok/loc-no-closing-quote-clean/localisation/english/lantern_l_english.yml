l_english:
 lantern_fair:0 "Lantern Fair"
 lantern_fair_desc:0 "Lights on the river."
 lantern_boat:0 "Boat"
