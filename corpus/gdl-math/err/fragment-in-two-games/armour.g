(add tank hp-max 3)
(add u* hpmax 3)
