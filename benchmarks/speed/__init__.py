"""Time and memory, through every interface: `python -m benchmarks.speed DATA_FOLDER`."""
