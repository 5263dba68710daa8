"""What is added to the bare samples, a module for each feature."""
