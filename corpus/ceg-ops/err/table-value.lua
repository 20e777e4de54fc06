return { puff = { smoke = { ground = true, properties = { pos = { 0, 5, 0 } } } } }
