return { projectiles = { fog = "CSmokeProjectile" } }
