"""Solving with or without a server: `lexmill.solve`, `run` and `run_frame`, and what the commands share with them."""
