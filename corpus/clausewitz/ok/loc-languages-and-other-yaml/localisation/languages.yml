l_english:
 l_english:0 "English"
 l_german:0 "German"
l_german:
 l_english:0 "Englisch"
 l_german:0 "Deutsch"
