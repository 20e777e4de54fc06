(define escapes ("a \"b\"" "\0101" "a\nb"))
(define |two words| '(a\ b |12| nil #))
(define quoted `(x 'y))
