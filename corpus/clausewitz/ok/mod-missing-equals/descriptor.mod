name = "Steppe"
