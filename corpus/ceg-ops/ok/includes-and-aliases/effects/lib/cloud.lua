return function(size)
  return { class = "fog", ground = true, properties = { size = size, color = "1r" } }
end
