(define a 1))
