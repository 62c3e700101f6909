"""Reads .test, .solution and CONFIG files."""


def parse(path):
    values = {"path": path}
    with open(path) as file:
        lines = iter(file.read().splitlines())
    for line in lines:
        key, _, value = line.split("#")[0].partition(":")
        if value.strip() == '"""':
            values[key] = "\n".join(iter(lines.__next__, '"""'))
        elif key.strip():
            values[key] = value.strip().strip('"')
    return values
