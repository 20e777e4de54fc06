(side 1 red)
(side 2 blue)
; A side's symbol alone only refers to it.
(side red (name "Red"))
(side 3 blue)
