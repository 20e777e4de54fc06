l_english:
 flood.1.d:0 "The river rises."
