"""Finding, making and removing a vehicle's equipment in the scene."""
