l_english:
 lantern_fair:0 "Lantern Fair"
 lantern_gain:0 "Gain §G5§ lanterns"
