"""Runs the tests. Like the old editions, it loads the student's files by path with imp, and sets an alarm."""

import argparse
import glob
import imp
import signal
import traceback

import grading
import projectParams
import testParser

SECONDS_FOR_A_QUESTION = 300


def load(file):
    with open(file) as source:
        return imp.load_module(file[:-3], source, file, (".py", "r", imp.PY_SOURCE))


def runTest(name, modules):
    test = testParser.parse(name + ".test")
    if test.get("disabled") == "true":
        return True
    case = getattr(modules["projectTestClasses"], test["class"])(test)
    return case.execute(grading.Grades(), modules, testParser.parse(name + ".solution"))


def outOfTime(*_):
    raise TimeoutError("the question took too long")


def passes(question, modules):
    if hasattr(signal, "alarm"):
        signal.signal(signal.SIGALRM, outOfTime)
        signal.alarm(SECONDS_FOR_A_QUESTION)
    try:
        verdicts = [runTest(path[:-5], modules) for path in sorted(glob.glob(f"test_cases/{question}/*.test"))]
    except Exception as error:
        print(f"*** FAIL: Exception raised: {error}")
        print(traceback.format_exc())
        return False
    except SystemExit:
        print("*** FAIL: Terminated with a string exception.")
        return False
    return all(verdicts)


def grade(question, modules, marks):
    config = testParser.parse(f"test_cases/{question}/CONFIG")
    most = int(config["max_points"])
    needed = config.get("depends")
    if needed and needed not in marks:
        grade(needed, modules, marks)
    print(f"\nQuestion {question}\n")
    if needed and marks[needed][0] < marks[needed][1]:
        print(f"*** NOTE: Make sure to complete Question {needed} before working on Question {question},")
        marks[question] = (0, most)
        return
    marks[question] = (most if passes(question, modules) else 0, most)
    print(f"\n### Question {question}: {marks[question][0]}/{most} ###")


def main():
    flags = argparse.ArgumentParser()
    flags.add_argument("-q", "--question")
    flags.add_argument("-t", "--test")
    flags.add_argument("--no-graphics", action="store_true")
    given = flags.parse_args()
    modules = {file[:-3]: load(file) for file in projectParams.STUDENT_CODE_DEFAULT.split(",")}
    modules["projectTestClasses"] = load(projectParams.PROJECT_TEST_CLASSES)
    if given.test:
        runTest(given.test, modules)
        return
    marks = {}
    for question in (given.question or testParser.parse("test_cases/CONFIG")["order"]).split():
        grade(question, modules, marks)
    print(f"\nTotal: {sum(got for got, _ in marks.values())}/{sum(most for _, most in marks.values())}")


if __name__ == "__main__":
    main()
