return {
  spike = {
    puff = {
      class = [[CBitmapMuzzleFlame]],
      count = 1, air = true, ground = true, water = true,
      properties = {
        colormap = [[1 0.8 0.4 0.1  0 0 0 0]],
        dir = [[0, 1, 0]],
        size = 8,
        length = 20,
        ttl = 12,
        particlespeed = 2,
        particlespeedspread = 1,
        airdrag = 0.9,
        gravity = [[0, -0.1, 0]],
      },
    },
  },
}
