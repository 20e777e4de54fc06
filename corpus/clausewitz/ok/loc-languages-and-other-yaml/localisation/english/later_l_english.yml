l_english:
 # nothing yet
