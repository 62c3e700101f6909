"""What differs between the projects."""

STUDENT_CODE_DEFAULT = "multiAgents.py"
PROJECT_TEST_CLASSES = "multiagentTestClasses.py"
MOVE_ORDER = ["West", "Stop", "East", "North", "South"]
