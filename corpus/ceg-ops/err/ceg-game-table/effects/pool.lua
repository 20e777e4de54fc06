local second = Game.gameSpeed
return {
  pool = {
    puff = {
      class = [[CSimpleParticleSystem]],
      count = 1, air = true, ground = true, water = true,
      properties = {
        colormap = [[1 0.8 0.4 0.1  0 0 0 0]],
        numparticles = 2,
        particlelife = second * 2,
      },
    },
  },
}
