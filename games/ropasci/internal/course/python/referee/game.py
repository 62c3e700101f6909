"""The board and the rules, under the referee's names, for a player that keeps a game of its own.

Upper's tokens are "R", "P" and "S", and Lower's "r", "p" and "s". A test holds the rules equal to Frontier's.
"""

from collections import Counter
from typing import Any, Dict, FrozenSet, Iterator, List, Optional, Tuple

Hex = Tuple[int, int]
Action = Tuple[str, Any, Hex]

GAME_NAME = "RoPaSci 360"
COLOURS = ("upper", "lower")
NUM_PLAYERS = 2

_HEX_RANGE = range(-4, 5)
_ORD_HEXES = [(r, q) for r in _HEX_RANGE for q in _HEX_RANGE if abs(r + q) <= 4]
_SET_HEXES = frozenset(_ORD_HEXES)
_HEX_STEPS = [(1, -1), (1, 0), (0, 1), (-1, 1), (-1, 0), (0, -1)]
_BEATS_WHAT = {"r": "s", "p": "r", "s": "p"}
_WHAT_BEATS = {prey: predator for predator, prey in _BEATS_WHAT.items()}
_MAX_TURNS = 360
_THROWS = 9


def _ADJACENT(x: Hex) -> FrozenSet[Hex]:
    return _SET_HEXES.intersection((x[0] + r, x[1] + q) for r, q in _HEX_STEPS)


def _BATTLE(symbols: List[str]) -> List[str]:
    """Returns the tokens on a hex that none of the others beats."""
    beaten = {_BEATS_WHAT[symbol.lower()] for symbol in symbols}
    return [symbol for symbol in symbols if symbol.lower() not in beaten]


def _FORMAT_ACTION(action: Action) -> str:
    verb, source, target = action
    return f"THROW symbol {source} to {target}" if verb == "THROW" else f"{verb} from {source} to {target}"


def _token(symbol: str, colour: str) -> str:
    return symbol.upper() if colour == "upper" else symbol.lower()


class IllegalActionException(Exception):
    """An action is not among those available."""


class Game:
    """A game from the empty board on. It writes no log."""

    def __init__(self, log_filename: Optional[str] = None, log_file: Any = None) -> None:
        self.board: Dict[Hex, List[str]] = {x: [] for x in _ORD_HEXES}
        self.throws = dict.fromkeys(COLOURS, 0)  # that have been made
        self.nturns = 0
        self.history = Counter([self._snap()])
        self.result: Optional[str] = None

    def _own(self, x: Hex, colour: str) -> List[str]:
        return [token for token in self.board[x] if token == _token(token, colour)]

    def _available_actions(self, colour: str) -> Iterator[Action]:
        thrown = self.throws[colour]
        for r, q in _SET_HEXES:
            rows_from_home = 4 - r if colour == "upper" else 4 + r
            if rows_from_home <= thrown < _THROWS:
                yield from (("THROW", symbol, (r, q)) for symbol in "rps")
        held = {x for x in self.board if self._own(x, colour)}
        for source in held:
            near = _ADJACENT(source)
            for step in near:
                yield "SLIDE", source, step
                if step in held:
                    yield from (("SWING", source, far) for far in _ADJACENT(step) if far != source and far not in near)

    def update(self, upper_action: Action, lower_action: Action) -> None:
        """Plays one turn."""
        turn = list(zip(COLOURS, (upper_action, lower_action)))
        for colour, action in turn:
            if action not in list(self._available_actions(colour)):
                raise IllegalActionException(f"{colour} cannot play {action!r} in this position")
        for colour, (verb, source, target) in turn:
            if verb == "THROW":
                token = _token(source, colour)
                self.throws[colour] += 1
            else:
                token = _token(self.board[source][0], colour)  # all on a hex had one symbol when the turn began
                self.board[source].remove(token)
            self.board[target].append(token)
        for _, (_, _, target) in turn:
            self.board[target] = _BATTLE(self.board[target])
        self._turn_detect_end()

    def _turn_detect_end(self) -> None:
        """Counts a turn, and sets the result if it has ended the game."""
        self.nturns += 1
        position = self._snap()
        self.history[position] += 1
        self.result = self._verdict(self.history[position]) or self.result

    def _verdict(self, occurrences: int) -> Optional[str]:
        symbols = {colour: [token.lower() for x in self.board for token in self._own(x, colour)] for colour in COLOURS}
        spent = {colour: self.throws[colour] == _THROWS for colour in COLOURS}
        pairs = list(zip(COLOURS, reversed(COLOURS)))
        survivors = [colour for colour in COLOURS if symbols[colour] or not spent[colour]]
        if len(survivors) < 2:
            return "winner: " + survivors[0] if survivors else "draw: no remaining tokens or throws"
        invincible = [(own, other) for own, other in pairs if spent[other] and any(_WHAT_BEATS[s] not in symbols[other] for s in symbols[own])]
        if len(invincible) == 2:
            return "draw: both players have an invincible token"
        for own, other in invincible:
            if len(symbols[other]) == 1:
                return "winner: " + own
        if occurrences >= 3:
            return "draw: same game state occurred for 3rd time"
        return "draw: maximum number of turns reached" if self.nturns >= _MAX_TURNS else None

    def _snap(self) -> Tuple[Any, ...]:
        """Returns the position as a key."""
        tokens = tuple((x, tuple(sorted(here))) for x, here in self.board.items() if here)
        return tokens, self.throws["upper"], self.throws["lower"]

    def over(self) -> bool:
        return self.result is not None

    def end(self) -> Optional[str]:
        return self.result

    def close(self) -> None:
        pass
