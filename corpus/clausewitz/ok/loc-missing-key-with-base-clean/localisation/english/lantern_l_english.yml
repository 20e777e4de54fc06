l_english:
 lantern.1.t:0 "Lanterns"
 lantern.1.d:0 "They float."
