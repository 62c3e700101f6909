"""Keeps the messages. Like the old editions, it needs cgi.escape."""

import cgi


class Grades:
    def __init__(self):
        self.messages = []

    def addMessage(self, message):
        print("*** " + message)
        self.messages.append(cgi.escape(message))
