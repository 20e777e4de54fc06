l_english:
 flood.1.t:0 "High Water"
 flood.1.a:0 "To the dikes"
