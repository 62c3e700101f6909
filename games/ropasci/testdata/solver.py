"""A greedy solver of the puzzle for the tests of the check, which plant one mistake at a time in it."""

import heapq
import itertools
import json
import sys
import time

MISTAKE = ""

STEPS = [(0, 1), (0, -1), (1, 0), (-1, 0), (1, -1), (-1, 1)]
BEATS = {"r": "s", "s": "p", "p": "r"}

with open(sys.argv[1]) as file:
    BOARD = json.load(file)
OPEN = {(r, q) for r in range(-4, 5) for q in range(-4, 5) if abs(r + q) <= 4 or MISTAKE == "square board"}
if MISTAKE != "no blocks":
    OPEN -= {(r, q) for _, r, q in BOARD["block"]}
NEAR = {(r, q): [(r + dr, q + dq) for dr, dq in STEPS if (r + dr, q + dq) in OPEN] for r, q in OPEN}


def distances(source):
    found, queue = {source: 0}, [source]
    for here in queue:
        for there in NEAR[here]:
            if there not in found:
                found[there] = found[here] + 1
                queue.append(there)
    return found


DISTANCE = {(r, q): distances((r, q)) for _, r, q in BOARD["lower"]}


def moves(here, friends):
    found = [("SLIDE", there) for there in NEAR[here]]
    for pivot in NEAR[here]:
        if pivot in friends and MISTAKE != "no swings":
            straight = (2 * pivot[0] - here[0], 2 * pivot[1] - here[1])
            beyond = [there for there in NEAR[pivot] if there != here and there not in NEAR[here]]
            found += [("SWING", there) for there in beyond if there == straight or MISTAKE != "straight swings"]
    return found


def successors(upper, lower):
    friends = {here for _, here in upper}
    for turn in itertools.product(*[moves(here, friends) for _, here in upper]):
        moved = [(symbol, there) for (symbol, _), (_, there) in zip(upper, turn)]
        attackers = ([] if MISTAKE == "friends pass" else moved) + ([] if MISTAKE == "lower harmless" else list(lower))
        beaten = {(BEATS[symbol], here) for symbol, here in attackers}
        left = [token for token in moved if token not in beaten]
        if MISTAKE == "no sacrifice" and len(left) < len(moved):
            continue
        if MISTAKE == "no stacks" and len(set(moved)) < len(moved):
            continue
        if MISTAKE == "avoids equals" and set(moved) & lower:
            continue
        lines = [(symbol, verb, here, there) for (symbol, here), (verb, there) in zip(upper, turn)]
        yield lines, tuple(sorted(left)), lower - {(BEATS[symbol], here) for symbol, here in moved}


def estimate(upper, lower):
    ways = [min([DISTANCE[at].get(here, 999) for hunter, here in upper if BEATS[hunter] == prey] + [999]) for prey, at in lower]
    return max(ways + [0]) == 999, len(ways), min(ways + [999]), sum(ways)


def solve():
    upper = tuple(sorted((symbol, (r, q)) for symbol, r, q in BOARD["upper"]))
    lower = frozenset((symbol, (r, q)) for symbol, r, q in BOARD["lower"])
    assert len(upper) <= 2 or MISTAKE != "two at most"
    order, seen = itertools.count(), set()
    frontier = [((), 0, upper, lower, [])]
    while frontier:
        _, _, upper, lower, plan = heapq.heappop(frontier)
        for lines, next_upper, next_lower in successors(upper, lower):
            if MISTAKE == "idle tokens":
                lines = [line for line in lines if any(prey == BEATS[line[0]] for prey, _ in lower)]
            if not next_lower:
                return [*plan, lines]
            key = next_upper if MISTAKE == "no return" else (next_upper, next_lower)
            if key not in seen:
                seen.add(key)
                heapq.heappush(frontier, (estimate(next_upper, next_lower), next(order), next_upper, next_lower, [*plan, lines]))
    return []


if MISTAKE == "hangs":
    time.sleep(100)
for number, lines in enumerate(solve(), 1):
    for _, verb, here, there in lines:
        print(f"Turn {number}: {verb} from {here} to {there}")
if MISTAKE == "prints":
    print("Done")
