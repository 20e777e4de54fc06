(define product (* 100000 100000))
(define literal 4294967297)
