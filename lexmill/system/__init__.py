"""What Lexmill takes from the machine: folders, settings, optional libraries and asyncio tasks."""
