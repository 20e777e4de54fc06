return { puff = io.open("puff.txt") }
