name = "Tidewater"
version = "1.0"
supported_version = "1.16.*"
tags = { "Events" }
