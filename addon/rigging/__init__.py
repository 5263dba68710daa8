"""The tools that rig a vehicle. None of them changes how it looks at rest."""
