l_english:
 lantern_fair:0 "Lantern Fair"
 lantern_host:0 "[[Draft] Held by [Root.GetName] tonight"
