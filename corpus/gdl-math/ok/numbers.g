(define integers (7 +7 -7 007))
(define decimals (1.5 .25 5. -0.05))
(define percents (50% 65.2%))
(define rolls (1d6 3d6+5 2d4-1))
