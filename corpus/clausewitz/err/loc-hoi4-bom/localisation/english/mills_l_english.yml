l_english:
 tide_mills:0 "Tide Mills"
