local effects = {
  shell_hit = {
    groundflash = { ttl = 10, flashsize = 40, flashalpha = 0.8, color = { 1, 0.6, 0.2 } },
    embers = {
      class = "delayspawner",
      count = 4,
      ground = true,
      properties = {
        delay = "2 i3",
        damage = "d0.25",
        pos = "-20 r40, 5, -20 r40",
        explosiongenerator = "custom:ember",
      },
    },
    splash = { class = "smoke", water = true, properties = { size = "4 d0.05" } },
  },
}

effects.big_shell_hit = Spring.Utilities.MergeTable({ embers = { count = 12 } }, effects.shell_hit, true)

return effects
