"""Finds the line that causes a fault, by mutation: it tries small edits of the lines that ran, in memory, and sees which mend it."""

import ast
import collections
import gc
import math
import time
from typing import Counter, Dict, Iterator, List, NamedTuple, Optional, Sequence, Set, Tuple

from frontier_host import Message

from .check_folder import Folder, charged_time
from .locate_code import Edit, Function, Node, Profile, applied, blocks_of, statements_in, students_functions
from .locate_statements import Editor
from .locate_terms import uses_of_variables
from .locate_trials import CornersTrial, HeuristicTrial, HuntTrial, TestTrial, Trial, collect_tests

QUICK_SECONDS = 0.02  # a test of another question is used if it took less
MARGIN = 1.2  # edits that cost this much more than one that mends the fault are not tried
MAX_PARTIAL_COST = 3.0  # a dearer edit that mends only some tests does so by chance
MAX_LINES = 3
SLOW_TESTS = {"GameScoreTest", "EvalAgentTest", "HeuristicGrade", "CornerHeuristicPacman"}
TIERS = [-math.inf, 2.8, 3.6, 4.2, 5]  # edits are listed up to one cost at a time, since there are very many dear ones

# What is added to the cost of an edit.
PASSES_ELSEWHERE = 0.8  # a question that passes runs its line
SHOWS_THERE = -0.3  # the fault shows at its line
ORPHAN = 1.1  # for each variable that nothing reads any more
FAMILIAR = -0.6  # for each statement that becomes like another in the file
LEAVES_OTHERS = 1.0  # times the share of other questions' failures that it leaves
SHORTFALL = 5.0  # times how far it passes short of the best, as a weak heuristic does


class Mend(NamedTuple):
    """An edit after which the first failing trial passes, and none fails that had passed."""

    left: int  # failing trials
    cost: float
    function: Function
    edit: Edit


class Fault:
    """The trials that bear on one finding."""

    def __init__(self, own: List[Trial], others: Dict[TestTrial, bool]) -> None:
        verdicts = [(trial, trial.calibrate()) for trial in own]
        self.failing = sorted((trial for trial, passed in verdicts if not passed), key=lambda trial: (trial.limit, round(trial.seconds, 2)))
        self.passing = sorted((trial for trial, passed in verdicts if passed), key=lambda trial: trial.seconds)
        self.others = others  # the quick tests of other questions, with their verdicts

    def attempt(self, function: Function, edit: Edit) -> Optional[Mend]:
        try:
            code = function.changed(edit.changes())
        except (SyntaxError, ValueError, TypeError):  # such as `break` outside a loop
            return None
        if code.co_freevars != function.live[0].__code__.co_freevars:
            return None
        first = self.failing[0]
        quicker = [trial for trial in self.passing if trial.limit < first.limit]
        with function.running(code):
            if not all_pass(quicker, self.passing) or not first.passes() or not all_pass([t for t in self.passing if t not in quicker], self.passing):
                return None
            left = sum(not trial.passes() for trial in self.failing[1:])
            if not all(trial.passes() for trial, passed in self.others.items() if passed):
                return None
            still = [not trial.passes() for trial, passed in self.others.items() if not passed and not left]
            judged = self.failing + [trial for trial in self.passing if isinstance(trial, HeuristicTrial)]
            shortfalls = [] if left else [trial.shortfall() for trial in judged[:2]]
        cost = edit.cost + LEAVES_OTHERS * mean(still) + SHORTFALL * mean(shortfalls)
        return Mend(left, cost, function, edit)


def all_pass(trials: List[Trial], order: List[Trial]) -> bool:
    """A trial that fails goes to the front of the order, since it is likely to tell against the next edit too."""
    for trial in trials:
        if not trial.passes():
            order.insert(0, order.pop(order.index(trial)))
            return False
    return True


def mean(values: Sequence[float]) -> float:
    return sum(values) / max(1, len(values))


class Locator:
    def __init__(self, folder: Folder, job: Message) -> None:
        self.folder = folder
        self.deadline = charged_time() + job["seconds"]
        self.tests = collect_tests(folder, job["arguments"])
        self.graded = {test["Name"]: test for test in job["tests"] if test["Name"] in self.tests}
        if any(target.get("mazes") for target in job["targets"]):
            folder.module("searchAgents")  # the autograder may have loaded a copy of its own
        self.functions = students_functions(folder)
        self.profile = Profile(self.functions)
        self.mends: List[Mend] = []  # of the faults so far
        self.statements: Dict[str, Counter[str]] = collections.defaultdict(collections.Counter)
        for function in self.functions:
            self.statements[function.file].update(outlines(function.node))

    def fault(self, target: Message) -> Fault:
        own: List[Trial] = []
        if target.get("heuristic"):
            self.folder.remember_maze_distances()
            self.folder.forget_maze_distances()
            own = [HeuristicTrial(self.folder, target, maze, 0.5) for maze in target["mazes"]]
        elif target.get("mazes"):
            own = [CornersTrial(self.folder, maze) for maze in target["mazes"]]
        elif type(self.tests[target["test"]].case).__name__ == "GameScoreTest":
            own = [HuntTrial(self.folder, self.tests[target["test"]])]
        else:
            own = list(self.tests_of(target))
        quick = [name for name, test in self.graded.items() if test["Seconds"] < QUICK_SECONDS and self.tests[name] not in own]
        return Fault(own, {self.tests[name]: self.graded[name]["Passed"] for name in quick})

    def tests_of(self, target: Message) -> List[TestTrial]:
        """Returns the test that the finding names, and those others of its question that are not known to be slow."""
        trials = []
        for name, trial in self.tests.items():
            graded = self.graded.get(name, {})
            if name == target["test"]:
                trials.append(trial)
            elif name.rpartition("/")[0] == target["test"].rpartition("/")[0] and type(trial.case).__name__ not in SLOW_TESTS:
                if graded.get("Passed", True):
                    trial.enough_moves = TestTrial.SOUND_MOVES
                trials.append(trial)
        return trials

    def edits(self, fault: Fault, target: Message) -> Iterator[Tuple[Function, Edit]]:
        """Yields the edits of what the failing trial runs, the likeliest first. It leaves the fault only the other tests that run some of that."""
        reached = self.profile.run(lambda: fault.failing[0].passes(patience=3))
        for trial in fault.failing[1:] + fault.passing:
            if trial.seconds < QUICK_SECONDS:
                self.profile.run(trial.passes)  # for the values of what the failing run does not get to
        failed_questions = {name.rpartition("/")[0] for name, test in self.graded.items() if not test["Passed"]}
        in_passed_question = {trial for name, trial in self.tests.items() if name.rpartition("/")[0] not in failed_questions}
        cleared: Set[Node] = set()
        for trial, passed in list(fault.others.items()):
            ran = self.profile.run(trial.passes)
            if ran.isdisjoint(reached) or target.get("heuristic") or passed != trial.calibrate():
                del fault.others[trial]
            elif trial in in_passed_question:
                cleared |= ran
        editors = []
        for function in self.functions:
            if reached.isdisjoint(function.node.body) or target.get("heuristic") and function.file == self.folder.file("search"):
                continue
            extra: Dict[int, float] = collections.defaultdict(float)
            extra.update((node.lineno, PASSES_ELSEWHERE) for node in statements_in(function.node) if node in cleared)
            shown = target.get("shown")
            if shown and shown["File"] == function.file:
                extra[shown["Line"]] += SHOWS_THERE
            editors.append((Editor(function, self.profile, reached), extra))
        for least, most in zip(TIERS, TIERS[1:]):
            tier = []
            for editor, extra in editors:
                for edit in editor.edits(most - SHOWS_THERE):
                    cost = edit.cost + extra[edit.line]
                    if least < cost <= most:
                        tier.append((editor.function, edit._replace(cost=cost)))
            yield from sorted(tier, key=lambda pair: pair[1].cost)

    def search(self, target: Message, seconds: float) -> List[Mend]:
        """Returns the best mend of each line, the best first."""
        end = time.process_time() + seconds
        fault = self.fault(target)
        if not fault.failing:
            return []
        others, fault.others = fault.others, {}
        for earlier in self.mends:
            if target.get("heuristic"):
                self.folder.forget_maze_distances()
            again = fault.attempt(earlier.function, earlier.edit)
            if again and not again.left:
                return [again]
        fault.others = others

        best: Dict[Tuple[str, int], Mend] = {}
        most = math.inf
        for number, (function, edit) in enumerate(self.edits(fault, target)):
            if edit.cost > most or time.process_time() > end or charged_time() > self.deadline:
                break
            # A statement that is missing can often be added at several places.
            key = (function.file, -function.node.lineno if edit.kind.startswith("insert") else edit.line)
            if key in best and not best[key].left and not target.get("heuristic") and edit.cost > best[key].edit.cost + 0.5:
                continue
            mend = fault.attempt(function, edit)
            if mend and (not mend.left or edit.cost <= MAX_PARTIAL_COST and mend.left <= len(fault.failing) / 2):
                mend = mend._replace(cost=mend.cost + self.oddness(function, edit))
                if key not in best or mend[:2] < best[key][:2]:
                    best[key] = mend
                if not mend.left:
                    most = min(most, max(edit.cost, min(mend.cost, edit.cost + 1)) + MARGIN)
                    end = min(end, time.process_time() + seconds / 3)
            if number % 200 == 0:
                gc.collect(0)
        mends = sorted(best.values(), key=lambda mend: mend[:2])
        return [mend for mend in mends if mend.left == mends[0].left and mend.cost <= mends[0].cost + MARGIN][:MAX_LINES]

    def oddness(self, function: Function, edit: Edit) -> float:
        """Returns how much less the function looks like the student's other code after an edit."""

        def measure() -> float:
            unread = sum(count == 0 for name, count in uses_of_variables(function.node).items() if name not in ("self", "_"))
            lines = collections.Counter(outlines(function.node))
            familiar = sum(count for line, count in lines.items() if count + elsewhere[line] > 1)
            return ORPHAN * unread + FAMILIAR * (familiar - sum(lines.values()))

        elsewhere = self.statements[function.file] - collections.Counter(outlines(function.node))
        before = measure()
        with applied(edit.changes()):
            return max(-1.5, measure() - before)


def outlines(function: Node) -> List[str]:
    """Returns a text for each statement, without the statements in it."""
    texts = []
    for statement in list(statements_in(function)):
        with applied([(statement, field, []) for field in blocks_of(statement)]):
            texts.append(ast.dump(statement))
    return texts


def locate(folder: Folder, job: Message) -> Message:
    """Answers with the suspect lines of each target. One that takes long gets a part of the time that is left."""
    end = time.process_time() + job["processor_seconds"]
    locator = Locator(folder, job)
    gc.collect()
    gc.disable()  # a collection in the middle of a short trial would make it look endless
    answers: Message = {}
    for index, target in enumerate(job["targets"]):
        seconds = (end - time.process_time()) * (1 if index == len(job["targets"]) - 1 else 0.7)
        if seconds <= 0 or charged_time() > locator.deadline:
            break
        mends = locator.search(target, seconds)
        locator.mends += [mend for mend in mends[:1] if all(mend.edit is not earlier.edit for earlier in locator.mends)]
        answers[target["check"]] = [{"file": m.function.file, "line": m.edit.line, "kind": m.edit.kind, "partial": m.left > 0} for m in mends]
    return answers
