"""The entry of `frontier check`. Each process does one job in a student's folder, and answers with what it saw."""

import os
import sys

from frontier_host import Message, Player

from . import check_corners, check_grade, check_heuristic, check_ties, compat, locate
from .check_folder import Folder, Sink


class Worker(Player):
    def __init__(self, folder: Folder) -> None:
        self.folder = folder

    def act(self, question: Message) -> Message:
        jobs = {
            "load": check_grade.load,
            "grade": check_grade.grade,
            "corners": check_corners.replay,
            "heuristic": check_heuristic.audit,
            "ties": check_ties.find,
            "locate": locate.locate,
        }
        job = question["view"]
        sys.stdout = sys.stderr = Sink()
        return jobs[job["job"]](self.folder, job)


def load(start: Message) -> Worker:
    compat.install()
    os.chdir(start["path"])
    sys.path.insert(0, os.getcwd())
    return Worker(Folder(start["setup"]["student"]))
