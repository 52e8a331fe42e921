"""Finding the AI service, and talking to it."""
