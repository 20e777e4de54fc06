(define places 1.234)
(define infix 3-1)
(define tight (+(1 2) 3))
