return {
  puff = {
    { class = "smoke", ground = true },
    smoke = { ground = True, air = true, properties = { Size = 1, size = 2, color = 0, color = 1 } },
  },
}
