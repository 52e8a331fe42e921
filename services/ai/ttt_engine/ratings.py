"""How strong each level is on 15×15:5, on ttt's own Elo scale. `benchmarks.ratings` measures it."""

LEVEL_RATINGS = {1: 400, 2: 673, 3: 924, 4: 1206, 5: 1541, 6: 1746, 7: 2087, 8: 2533}
