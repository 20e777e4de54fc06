(define a 1)
#| open
