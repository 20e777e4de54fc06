return {
  puff = {
    usedefaultexplosions = true
    smoke = {},
  },
}
