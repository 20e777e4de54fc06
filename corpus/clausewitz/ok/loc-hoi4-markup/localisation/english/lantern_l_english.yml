l_english:
 lantern_fair:0 "Lantern Fair"
 lantern_a:0 "£lantern_oil 5 and £lantern_wick|2 too"
 lantern_b:0 "$lantern_fair$$lantern_fair$ costs $$100"
 lantern_c:0 "@ZZL [?lantern_count|Y0] §[GetLanternColour]lit§! 50%"
 lantern_open:0 "§Y"
 lantern_close:0 "§!"
