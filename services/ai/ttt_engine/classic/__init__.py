"""The 3×3 board, small enough to solve outright.

Its caches need no limit, because it has only some eleven thousand positions.
"""
