"""Written by `scripts/fit.py`, which fits these to the engine's own games.

Each row is a pattern that a mark on a square would make, or two that cross there. It has
the weight when the mover would make it, and when the opponent would.
"""

TEMPO = 81  # the worth of having the move

WORTH = (
    (0.8, 0.4),  # two
    (0.9, 1.1),  # open two
    (1.6, 1.3),  # wide two
    (4.5, 3.4),  # three
    (0.3, 2.0),  # two and two
    (0.4, 1.7),  # two and open two
    (2.0, 1.2),  # two and wide two
    (-0.6, 2.0),  # two and three
    (0.2, -0.7),  # open two and open two
    (0.4, -0.4),  # open two and wide two
    (1.1, -0.1),  # open two and three
    (6.0, 5.8),  # wide two and wide two
    (5.3, 4.4),  # wide two and three
    (3.6, 7.2),  # three and three
    (1.7, 1.5),  # support
    (25.3, 20.4),  # open three
    (40.4, 36.5),  # four
    (50.6, 95.5),  # open four
    (3.1, 2.7),  # support and support
    (13.3, 15.1),  # support and open three
    (22.4, 26.3),  # support and four
    (0.0, 30.4),  # support and open four
    (-19.8, 29.6),  # open three and open three
    (48.3, 63.0),  # open three and four
    (0.0, -67.5),  # open three and open four
    (0.0, 3.4),  # four and four
    (0.0, 18.9),  # four and open four
    (0.0, 0.0),  # open four and open four
)

URGENCY = (
    (2.1, 0.0),  # two
    (0.1, 0.0),  # open two
    (6.9, 3.1),  # wide two
    (5.6, 3.0),  # three
    (-0.9, 0.5),  # two and two
    (-1.2, -0.3),  # two and open two
    (-1.7, -0.6),  # two and wide two
    (-0.2, -1.6),  # two and three
    (-2.5, -1.2),  # open two and open two
    (-0.8, -0.6),  # open two and wide two
    (2.3, 1.3),  # open two and three
    (-1.7, 0.3),  # wide two and wide two
    (0.6, 0.5),  # wide two and three
    (0.4, -1.0),  # three and three
    (10.8, 4.9),  # support
    (33.5, 24.5),  # open three
    (41.7, 30.1),  # four
    (0.4, 68.0),  # open four
    (-1.7, -0.8),  # support and support
    (-1.6, 0.6),  # support and open three
    (-5.2, 3.9),  # support and four
    (0.0, 4.8),  # support and open four
    (-14.9, -2.6),  # open three and open three
    (-3.0, 6.9),  # open three and four
    (0.0, -11.3),  # open three and open four
    (0.2, 7.0),  # four and four
    (0.0, -0.9),  # four and open four
    (0.0, 0.0),  # open four and open four
)
