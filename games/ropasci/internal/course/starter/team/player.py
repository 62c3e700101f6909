"""A player for the two-player game (Part B) to start from. It moves at random; make it think.

    frontier run ropasci --agent team --agent greedy -t -s   plays within the course's budgets
    frontier play ropasci --agent team                       shows the game, with your prints

The folder search, beside this one, is a start for the puzzle (Part A).
"""

import random
from typing import Any, Dict, List, Tuple

Hex = Tuple[int, int]  # (r, q)
Action = Tuple[str, Any, Hex]

HEXES = [(r, q) for r in range(-4, 5) for q in range(-4, 5) if abs(r + q) <= 4]
STEPS = [(0, 1), (0, -1), (1, 0), (-1, 0), (1, -1), (-1, 1)]
BEATEN_BY = {"r": "p", "p": "s", "s": "r"}


class Player:
    def __init__(self, side: str) -> None:
        """Is called once a game, with "upper" or "lower". You are never shown the board, so keep your own."""
        self.home_row = 4 if side == "upper" else -4
        self.thrown = 0
        self.tokens: Dict[str, List[Tuple[str, Hex]]] = {"mine": [], "theirs": []}

    def action(self) -> Action:
        """Returns ("THROW", symbol, hex), ("SLIDE", hex, hex) or ("SWING", hex, hex). An illegal action loses."""
        actions: List[Action] = []
        if self.thrown < 9:  # each throw opens one more row
            actions += [("THROW", symbol, at) for symbol in "rps" for at in HEXES if abs(at[0] - self.home_row) <= self.thrown]
        for _, (r, q) in self.tokens["mine"]:
            actions += [("SLIDE", (r, q), (r + dr, q + dq)) for dr, dq in STEPS if (r + dr, q + dq) in HEXES]
        # Swings are missing: two hexes away, over a token of yours that is next to both ends.
        print(len(actions), "actions to choose from")
        return random.choice(actions)

    def update(self, opponent_action: Action, player_action: Action) -> None:
        """Is called after each turn. The opponent's action comes first."""
        for owner, (verb, source, target) in (("theirs", opponent_action), ("mine", player_action)):
            tokens = self.tokens[owner]
            if verb == "THROW":
                tokens.append((source, target))
            else:
                index = [at for _, at in tokens].index(source)
                tokens[index] = (tokens[index][0], target)
        self.thrown += player_action[0] == "THROW"

        # Battles: a token falls if its hex holds the symbol that beats it, of either side.
        everyone = self.tokens["mine"] + self.tokens["theirs"]
        for tokens in self.tokens.values():
            tokens[:] = [(symbol, at) for symbol, at in tokens if (BEATEN_BY[symbol], at) not in everyone]
