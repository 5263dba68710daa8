from ...physics.driver import Driver


class Audio:
    def follow(self, driver: Driver, is_paused: bool) -> None:
        pass

    def stop(self) -> None:
        pass
