l_english:
 lantern_fair:0 "Lantern Market"
