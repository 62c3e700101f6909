"""Needs Tk as soon as it is imported."""

import tkinter


def openWindow(flags=tkinter._tkinter.DONT_WAIT):
    return tkinter.Tk()
