(define scaled (* 10 (1 2 3)))
(define left (- 100 (1 2 3)))
(define negated (- 5))
