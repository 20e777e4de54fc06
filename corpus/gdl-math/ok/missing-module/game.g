(include "armys")
