"""Study: what a player should practise next, and how far they have come."""
