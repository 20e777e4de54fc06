(define roll 1d6)
(define doubled (* 2 roll))
