name = "Faults"
supported_version = "v4.*"
