(define a (remove 1 5))
(define b (/ -2147483648 -1))
