"""Writes down what an unmodified Python program does, for Frontier to work out a search or a game tree from.

The program's own files are rewritten in memory as they are imported (rewrite.py), so that they call this package at
each function (calls.py), each loop over a container (loops.py) and each sum (sums.py). log.py lists the records.

Nothing here knows a game, calls the program's code, or draws a random number. It imports only modules that are built
into Python, since any other might hide a file of the program's, and would slow its start. That is why annotations
are strings, and typing is imported only for the type checker.
"""
