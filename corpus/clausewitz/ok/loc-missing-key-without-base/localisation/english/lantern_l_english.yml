l_english:
 lantern_fair:0 "Lantern Fair"
 lantern_tip:0 "$RIVER_NAME$ gives $VALUE|+=%1$"
