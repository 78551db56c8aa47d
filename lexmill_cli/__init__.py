"""The `lexmill` command. It solves nothing itself: every answer comes through the queue."""
