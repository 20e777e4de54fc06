return { spark = { usedefaultexplosions = true }, flash = {} }
