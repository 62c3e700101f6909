"""What every kind of test has."""


class TestCase:
    def __init__(self, testDict):
        self.testDict = testDict
        self.path = testDict["path"]

    def verdict(self, grades, complaints):
        grades.addMessage(("FAIL: " if complaints else "PASS: ") + self.path)
        for complaint in complaints:
            grades.addMessage("\t" + complaint)
        return not complaints
