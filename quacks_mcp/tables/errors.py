"""Why a table or the store says no. The messages are written for the player."""


class Refused(Exception):
    """The call was not carried out, and nothing has changed."""


class Busy(Refused):
    """The same call may well succeed later."""


class UnknownSeat(Refused):
    def __init__(self) -> None:
        super().__init__(
            "No seat has that key. Pass the `seat` value from new_game exactly; list_games finds it again."
        )
