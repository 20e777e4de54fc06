name = "Lowlands"
