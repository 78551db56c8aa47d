"""The Redis layout, and every step that changes it. Each step is one atomic Lua script."""
