name = "Festivals"
version = "1.0"
supported_version = "v4.*"
