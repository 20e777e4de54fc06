local effects = {}
for _, path in ipairs(VFS.DirList("effects/lib", "*.lua")) do
  effects[path:match("(%w+)%.lua$")] = { main = VFS.Include(path)(Shared.size) }
end
return effects
