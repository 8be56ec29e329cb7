"""Measurements of quality and speed. Run each as `python -m benchmarks.NAME DATA_FOLDER`."""
