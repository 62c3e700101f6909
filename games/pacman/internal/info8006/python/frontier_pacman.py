"""Plays a PacmanAgent, a BeliefStateAgent, or one of each."""

import os
from types import ModuleType, SimpleNamespace
from typing import Any, Dict

import frontier_host as host
from frontier_observe import observer
from pacman_module.pacman import GameState, Maze

VARIADIC = 0x04  # the flag of a function that takes *args


def arguments(start: host.Message) -> SimpleNamespace:
    """Returns the flags of the course's run.py, as an agent's constructor gets them."""
    setup = start["setup"]
    options = start["options"]
    return SimpleNamespace(
        seed=setup["seed"],
        layout=start["layout"],
        agentfile=setup.get("agentfile") or start["path"],
        bsagentfile=start["path"] if options["sonar"] == "true" else None,
        ghostagent=options["ghostagent"],
        nghosts=int(options["nghosts"]),
        hiddenghosts=options["hiddenghosts"] == "true",
        silentdisplay=True,
        w=int(options["w"]),
        p=float(options["p"]),
    )


def build(module: ModuleType, name: str, args: SimpleNamespace) -> Any:
    """Builds an agent, with args if its constructor takes any."""
    kind = getattr(module, name, None)
    if not isinstance(kind, type):
        raise host.Refusal("{} has no class {}".format(os.path.basename(module.__file__ or ""), name))
    code = getattr(getattr(kind, "__init__"), "__code__", None)
    return kind(args) if code and (code.co_argcount > 1 or code.co_flags & VARIADIC) else kind()


class SonarFilter:
    """Runs a BeliefStateAgent, and notes the readings that it draws for itself."""

    def __init__(self, agent: Any, maze: Maze) -> None:
        self.agent = agent
        self.maze = maze
        self.readings: Any = None
        maze.beliefs = [[[1 / (maze.width * maze.height)] * maze.height] * maze.width] * len(maze.homes)
        update = getattr(agent, "updateAndGetBeliefStates", None)

        def noted(readings: Any, *more: Any, **named: Any) -> Any:
            self.readings = [[int(x) - maze.pad, int(y) - maze.pad] for x, y in readings]
            return update and update(readings, *more, **named)

        if update is not None:
            agent.updateAndGetBeliefStates = noted

    def update(self, state: GameState, checked: bool) -> Dict[str, Any]:
        """Returns the readings and the matrices, or what is wrong with them. What lies in the padding goes to the nearest wall."""
        numpy = __import__("numpy")
        maze = self.maze
        self.readings = None
        returned = host.timed(self.agent.get_action, state)
        shape = (len(maze.homes), maze.width, maze.height)
        try:
            matrices = numpy.array([numpy.asarray(matrix, dtype=float) for matrix in returned], dtype=float)
        except (TypeError, ValueError):
            return {"problem": f"returned {returned!r:.80}, which is no list of matrices"}
        if matrices.shape != shape:
            swapped = matrices.shape == (shape[0], shape[2], shape[1])
            hint = "; x comes before y" if swapped else ""
            return {"problem": f"returned beliefs of shape {matrices.shape}, not {shape}{hint}", "swapped": swapped}
        maze.beliefs = matrices
        if not numpy.isfinite(matrices).all() or (matrices < 0).any():
            return {"problem": "returned beliefs that hold NaN, infinity or a negative number"}
        inner = matrices
        for axis in (1, 2):
            inner = numpy.add.reduceat(inner, [0, *range(maze.pad + 1, shape[axis] - maze.pad)], axis)
        answer = {"readings": self.readings, "beliefs": inner.reshape(shape[0], -1).tolist(), "totals": matrices.sum(axis=(1, 2)).tolist()}
        if checked:
            cropped = matrices[:, maze.pad : maze.width - maze.pad, maze.pad : maze.height - maze.pad]
            answer["cropped"] = cropped.reshape(shape[0], -1).tolist()
        return answer


class Pacman(host.Player):
    def __init__(self, start: host.Message) -> None:
        setup = start["setup"]
        options = start["options"]
        believes = options["sonar"] == "true"
        mover = setup.get("agentfile")
        args = arguments(start)
        self.maze = Maze(setup, max(0, args.w - 1) if believes else 0)
        module = host.load_file(start["path"])
        self.sonar_filter = SonarFilter(build(module, "BeliefStateAgent", args), self.maze) if believes else None
        self.agent: Any = None
        if mover or not believes:
            self.agent = build(host.load_file(mover) if mover else module, "PacmanAgent", args)

    def act(self, question: host.Message) -> Any:
        state = self.maze.state(question["view"])
        observer.begin(state, question.get("watch") in ("search", "tree"), question["max_nodes"])
        try:
            if self.sonar_filter is None:
                return self.move(state)
            answer = self.sonar_filter.update(state, "watch" in question) if question["step"] > 1 else {}
            if self.agent is not None:
                answer["move"] = self.move(state)
            return answer
        finally:
            observer.end()

    def move(self, state: GameState) -> str:
        move = host.timed(self.agent.get_action, state)
        return move if isinstance(move, str) else repr(move)[:80]


def load(start: host.Message) -> host.Player:
    return Pacman(start)
