l_english:
 lantern_fair:0 "Lantern Fair"
 lantern_ boat:0 "Boat"
