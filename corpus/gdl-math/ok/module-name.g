(game-module "draft")
