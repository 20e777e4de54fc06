local size = Game.mapSizeX / 100
return { puff = { smoke = { ground = true, properties = { size = size } } } }
