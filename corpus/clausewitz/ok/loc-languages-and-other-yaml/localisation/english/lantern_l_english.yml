l_english:
 lantern_fair:0 "Lantern Fair"
 lantern_tip:0 "['concept_lantern', $lantern_fair$] £lantern_oil£"
