return VFS.Include("../other-game/effects/puff.lua")
