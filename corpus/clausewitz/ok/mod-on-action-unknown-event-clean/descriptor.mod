name = "Rites"
