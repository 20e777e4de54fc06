return { Flash = {} }
