return {
  kind = "condition",
  help = "Succeeds if the entity sees more enemies than its unit has people.",
  caption = "Outnumbered[ by more than {ratio} to 1]",
  arguments = {
    {name = "ratio", type = "number", min = 0, max = 100, default = 1,
     help = "How many enemies each of ours can face."},
  },

  run = function(args)
    local theirs = #self.enemies_in_sight
    local ours = unit and unit.size or 1
    return theirs > ours * args.ratio, theirs .. " in sight against our " .. ours
  end,
}
