Shared.size = "4 r2"
