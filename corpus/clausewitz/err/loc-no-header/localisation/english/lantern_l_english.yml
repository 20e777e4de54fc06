# Lanterns

 lantern_fair:0 "Lantern Fair"
