"""How strong each level is on 15×15:5, on ttt's own Elo scale. `benchmarks.ratings` measures it."""

LEVEL_RATINGS = {1: 400, 2: 645, 3: 950, 4: 1171, 5: 1523, 6: 1820, 7: 2103, 8: 2619}
