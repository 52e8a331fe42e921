"""How strong each level is on 15×15:5, on ttt's own Elo scale. `benchmarks.ratings` measures it."""

LEVEL_RATINGS = {1: 400, 2: 808, 3: 1027, 4: 1316, 5: 1651, 6: 1932, 7: 2372, 8: 2683}
