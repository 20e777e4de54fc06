l_english:
 lantern_fair:0 "Lantern Fair"
 lantern_tip:0 "Visit the $lantern_fair today"
