return { name = "Mutator", depend = { "Some Game v1" } }
