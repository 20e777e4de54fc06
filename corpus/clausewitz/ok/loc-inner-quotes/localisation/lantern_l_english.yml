l_english:
 lantern_a:0 "She said "light it" and left"
 lantern_b:0 "A \"big\" one"
 lantern_c:0 "Stall #4: open" # a comment
 lantern_d:0 ""Quoted""
