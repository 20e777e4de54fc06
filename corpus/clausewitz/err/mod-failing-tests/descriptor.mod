name = "Mills"
