l_english:
 tdw_drain_poldres:0 "Drain the Polders"
 tdw.1.t:0 "The Spring Tide"
 tdw.1.d:0 "The sea stands high against the dykes of [ROOT.GetName."
 tdw.1.a:0 "Open the sluices."
