(define a (+ 1 2)
(define b (* a tow))
