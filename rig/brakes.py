"""A vehicle's brake cylinders: what the preview simulates and the .eng or .wag states."""

from dataclasses import dataclass

AIR_SYSTEMS = ("air_single_pipe", "air_twin_pipe", "ep", "ecp")
VACUUM_SYSTEMS = ("vacuum_single_pipe", "vacuum_twin_pipe", "straight_vacuum_single_pipe")
SYSTEMS = (*AIR_SYSTEMS, *VACUUM_SYSTEMS, "manual_braking")


@dataclass(frozen=True)
class Brakes:
    """Pressures are in psi and lengths in metres. The defaults are Open Rails' own."""

    system: str = "air_single_pipe"
    has_handbrake: bool = True
    cylinder_diameter: float = 0.0  # 0 selects the simplified path
    piston_travel: float = 0.1905
    cylinder_count: int = 1
    spring_pressure: float = 5.0
    reference_pressure: float = 64.0
    application_rate: float = 0.9  # psi a second
    release_rate: float = 1.86
    most_force: float = 0.0  # newtons at the reference pressure; 0 leaves it to the vehicle's mass
    handbrake_force: float = 0.0
    chosen: frozenset[str] = frozenset()  # the fields that the artist set

    @property
    def is_air(self) -> bool:
        return self.system in AIR_SYSTEMS

    @property
    def is_vacuum(self) -> bool:
        return self.system in VACUUM_SYSTEMS

    @property
    def has_full_model(self) -> bool:
        return self.is_air and self.cylinder_diameter > 0
