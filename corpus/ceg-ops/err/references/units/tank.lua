-- "custom:old"
local size = "large"
return { tank = { sfxtypes = { explosiongenerators = { "custom:puff", "custom:flash", "custom:puff_" .. size } } } }
