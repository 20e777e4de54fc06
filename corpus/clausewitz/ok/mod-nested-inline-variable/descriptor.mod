name = "Kilns"
