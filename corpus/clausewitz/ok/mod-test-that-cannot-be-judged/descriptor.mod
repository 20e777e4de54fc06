name = "Tidewater"
