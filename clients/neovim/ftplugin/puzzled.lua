require("puzzled").attach()
