l_german:
 lantern_fair:0 "Laternenfest"
