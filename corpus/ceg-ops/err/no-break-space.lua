return {
  puff = {},
}
