"""The 3×3 board, small enough to solve outright."""
