(define a 1)
(include "other")
