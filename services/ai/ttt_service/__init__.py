"""The AI service: moves, coaching and game records over HTTP. Internal."""
