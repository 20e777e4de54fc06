;;; What the villages trade in, and how much one villager can carry.

(material-type food)
(material-type ore)

(define burden 40)
