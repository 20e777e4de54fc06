return { graphics = { projectiletextures = {
  glint = "fx/glnit.png",
  flare = "flare.tga",
} } }
