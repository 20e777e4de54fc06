(define a (+ 1 "2"))
(define b (/ (10 20) (5 0)))
(define c (* 5))
(define d (+ (150 50) (1 2 3)))
