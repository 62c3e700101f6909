"""What differs between the projects."""

STUDENT_CODE_DEFAULT = "searchAgents.py,search.py"
PROJECT_TEST_CLASSES = "searchTestClasses.py"
MOVE_ORDER = ["North", "South", "East", "West", "Stop"]
