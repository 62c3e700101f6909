package external

import (
	"os"
	"os/exec"
	"path/filepath"
	"runtime"
	"testing"
)

func TestTheShopsLinkIsTheLastPythonOnWindows(t *testing.T) {
	const shop, launcher, venv = `C:\Users\a\AppData\Local\Microsoft\WindowsApps\python.exe`, `C:\Windows\py.exe`, `C:\work\venv\Scripts\python.exe`
	for want, onPath := range map[string]map[string]string{
		launcher: {"python": shop, "py": launcher},
		venv:     {"python": venv, "py": launcher},
		shop:     {"python": shop},
		"":       {},
	} {
		got, err := choosePython("", "windows", func(name string) (string, error) {
			if onPath[name] == "" {
				return "", exec.ErrNotFound
			}
			return onPath[name], nil
		})
		if got != want || (err != nil) != (want == "") {
			t.Errorf("among %v: got %q, %v", onPath, got, err)
		}
	}
}

func TestABatchFileIsAskedForItsInterpreter(t *testing.T) {
	if _, err := exec.LookPath("python3"); err != nil || runtime.GOOS == "windows" {
		t.Skip("this needs python3, and a shell script to stand for the batch file")
	}
	shim := filepath.Join(t.TempDir(), "python.bat")
	if err := os.WriteFile(shim, []byte("#!/bin/sh\necho noise\nexec python3 \"$@\"\n"), 0o700); err != nil {
		t.Fatal(err)
	}
	t.Setenv(PythonVariable, shim)
	real, err := findPython()
	if _, missing := os.Stat(real); err != nil || missing != nil || real == shim {
		t.Errorf("got %q, %v", real, err)
	}
}

func TestAWatchedCommandMayCallPythonByEitherName(t *testing.T) {
	for _, names := range [][2]string{{"python", "python3"}, {"python3", "python"}} {
		typed, installed := names[0], filepath.Join(t.TempDir(), names[1])
		if runtime.GOOS == "windows" {
			installed += ".exe"
		}
		if err := os.WriteFile(installed, nil, 0o700); err != nil {
			t.Fatal(err)
		}
		t.Setenv("PATH", filepath.Dir(installed))
		t.Setenv(PythonVariable, "")
		c, err := ParsePythonCommand([]string{typed, "-c", "pass"})
		if err != nil || c.interpreter[0] != installed {
			t.Errorf("%s: got %q, %v", typed, c.interpreter, err)
		}
	}
}
