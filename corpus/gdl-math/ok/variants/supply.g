(game-module "supply" (variants (rich (true (table unit-storage-x 99)))))
