return { name = "Cinder", modtype = 1 }
