return VFS.Include("lib/shapes.lua")
