(game-module "ground")
(terrain-type heath)
