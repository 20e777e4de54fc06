(define x '(+ x 1))
(define y (* x 2))
