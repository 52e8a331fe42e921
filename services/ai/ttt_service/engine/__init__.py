"""The thinking: `classic` solves 3×3 outright, and `large` searches against a clock."""
