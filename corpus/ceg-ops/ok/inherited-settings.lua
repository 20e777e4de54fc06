local cloud = { class = "heatcloud", air = true, properties = { heat = 10 } }

return {
  puff = {
    small = reftable(cloud, { count = 2 }),
    large = setmetatable({ count = 4 }, { __index = function(_, key) return cloud[key] end }),
  },
}
