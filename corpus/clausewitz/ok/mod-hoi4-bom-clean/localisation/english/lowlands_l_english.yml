l_english:
 NRL_drain_the_marsh:0 "Drain the Marsh"
