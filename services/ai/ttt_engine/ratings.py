"""How strong each level is on 15×15:5, on ttt's own Elo scale. `benchmarks.ratings` measures it."""

LEVEL_RATINGS = {1: 400, 2: 820, 3: 1000, 4: 1280, 5: 1710, 6: 2040, 7: 2460, 8: 2760}
