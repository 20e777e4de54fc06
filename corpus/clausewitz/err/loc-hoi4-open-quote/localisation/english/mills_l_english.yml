l_english:
 tide_mills:0 "Tide Mills"
 tide_mills_desc:0 "The wheel turns twice a day.
 sluice_tt:0 "Opens the sluice"
