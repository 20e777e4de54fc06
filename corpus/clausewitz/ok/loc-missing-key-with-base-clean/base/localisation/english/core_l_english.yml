l_english:
 LANTERN_BASE_OK:0 "Very well"
