; a line
(define a #| a #| nested |# block |# 1) ; after
