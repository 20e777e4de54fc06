return {
  cinder_puff = {
    wisp = { class = "smoke", shield = true, intercepted = true, properties = { agespeed = 0.02, size = 4 } },
  },
}
