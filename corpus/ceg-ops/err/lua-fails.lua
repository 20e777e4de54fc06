local effects = {}
effects.puff.smoke = {}
return effects
