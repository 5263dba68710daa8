"""What the samples are made with."""
