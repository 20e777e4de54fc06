(define a "open)
(define b 2)
