(define rolls (1d20 9d6 1d6+128))
