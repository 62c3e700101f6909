"""The mock's containers and helpers."""

import heapq
import sys


class Stack:
    def __init__(self):
        self.list = []

    def push(self, item):
        self.list.append(item)

    def pop(self):
        return self.list.pop()

    def isEmpty(self):
        return not self.list


class Queue:
    """As in a Stack, the last item of the list leaves next."""

    def __init__(self):
        self.list = []

    def push(self, item):
        self.list.insert(0, item)

    def pop(self):
        return self.list.pop()

    def isEmpty(self):
        return not self.list


class PriorityQueue:
    def __init__(self):
        self.heap = []
        self.count = 0

    def push(self, item, priority):
        heapq.heappush(self.heap, (priority, self.count, item))
        self.count += 1

    def pop(self):
        return heapq.heappop(self.heap)[2]

    def isEmpty(self):
        return not self.heap

    def update(self, item, priority):
        places = [place for place, entry in enumerate(self.heap) if entry[2] == item]
        if not places:
            self.push(item, priority)
        elif priority < self.heap[places[0]][0]:
            self.heap[places[0]] = (priority, self.heap[places[0]][1], item)
            heapq.heapify(self.heap)


class PriorityQueueWithFunction(PriorityQueue):
    def __init__(self, function):
        super().__init__()
        self.function = function

    def push(self, item):
        super().push(item, self.function(item))


def manhattanDistance(a, b):
    return abs(a[0] - b[0]) + abs(a[1] - b[1])


def raiseNotDefined():
    caller = sys._getframe(1)
    print(f"*** Method not implemented: {caller.f_code.co_name} at line {caller.f_lineno} of {caller.f_code.co_filename}")
    sys.exit(1)
