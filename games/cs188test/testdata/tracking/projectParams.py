"""What differs between the projects."""

STUDENT_CODE_DEFAULT = "inference.py,bustersAgents.py"
PROJECT_TEST_CLASSES = "trackingTestClasses.py"
MOVE_ORDER = ["North", "South", "East", "West", "Stop"]
