"""What is kept on the player's own machine: preferences, results, the outbox and keys."""
