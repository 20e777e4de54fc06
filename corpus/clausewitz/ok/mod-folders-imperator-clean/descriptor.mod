name="Tidewater"
version="1.0"
