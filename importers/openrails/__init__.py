"""Reading files made for Open Rails."""
