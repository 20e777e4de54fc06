(else)
(end-if)
(if true)
