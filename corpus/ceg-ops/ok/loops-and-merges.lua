local spread = "-5 r10, 0 -5 r10"

local effects = {
  puff = {
    smoke = { ground = true, count = 2, properties = { size = "3r", pos = spread, agespeed = 0.000012345678 } },
  },
}

for _, size in ipairs { 10, 20 } do
  local changes = { smoke = { properties = { startsize = size .. " 2d", castshadow = true } } }
  effects["puff_" .. size] = Spring.Utilities.MergeTable(changes, effects.puff, true)
end

return effects
