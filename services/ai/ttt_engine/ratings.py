"""How strong each level is on 15×15:5, on ttt's own Elo scale. `benchmarks.ratings` measures it."""

LEVEL_RATINGS = {1: 400, 2: 699, 3: 898, 4: 1178, 5: 1517, 6: 1877, 7: 2218, 8: 2566}
