return { puff = { smoke = { ground = true, properties = {
  -- café
  size = [[
1
2 3r]],
  pos = "\49, 2\0443r",
} } } }