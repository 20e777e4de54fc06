local effects = { puff = {} }
