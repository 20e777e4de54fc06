(include "game")
(define b (+ a 1))
