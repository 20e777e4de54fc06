l_english:
 fair.1.t:0 "The $fair.1.t$ of Łódź"
 fair.1.d:0 "A fÃªte."
 fair.1.a:0 "Good"
 fair_lights_tt:0 "Lights"
 fair_ideas:0 "Fair Ideas"
 fair_ideas_bonus:0 "Fairness"
 lantern_makersx:0 "Lantern Makers"
