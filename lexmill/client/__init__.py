"""The Python clients. `AsyncClient` holds the logic, and `Client` runs it from blocking code."""
