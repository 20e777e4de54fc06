(define café "two
lines")
(define again café)