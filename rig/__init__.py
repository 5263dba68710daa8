"""What a vehicle is: plain typed data and arrays, with no Blender in it."""
