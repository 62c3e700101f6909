package cs188

import "embed"

// PythonFiles holds the package frontier_cs188, under "python". It runs beside a student's engine.
//
//go:embed python/frontier_cs188/*.py
var PythonFiles embed.FS
