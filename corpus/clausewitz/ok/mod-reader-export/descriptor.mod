name = "Tolls"
