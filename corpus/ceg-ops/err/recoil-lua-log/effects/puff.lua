Spring.Log("puff", LOG.INFO, "loading")
return {
  cinder_puff = {
    wisp = { class = "smoke", ground = true, properties = { agespeed = 0.02, size = 4 } },
  },
}
