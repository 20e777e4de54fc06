l_english:
 lantern.1.t:0 "Lanterns"
