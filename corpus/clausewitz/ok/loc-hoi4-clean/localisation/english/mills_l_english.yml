l_english:
 # mills
 tide_mills:0 "Tide Mills"
 tide_mills_desc: "They call it "the slow wheel"." # kept
