//go:build unix

package main

import (
	"fmt"
	"maps"
	"os/exec"
	"strings"
	"syscall"
	"testing"
	"time"
)

// BenchmarkGrade grades a generated class with every kind of mess, then the same again, and then with one
// resubmission. The baseline of each is the first grading.
func BenchmarkGrade(b *testing.B) {
	if _, err := exec.LookPath("python3"); err != nil {
		b.Skip("needs python3")
	}
	for _, class := range []struct {
		rubric string
		size   int
	}{{"pacman-search", 21}, {"pacman-search", 200}, {"small.toml", 200}, {"small.toml", 2000}} {
		b.Run(fmt.Sprint(strings.TrimSuffix(class.rubric, ".toml"), "-", class.size), func(b *testing.B) {
			for b.Loop() {
				b.Chdir(b.TempDir())
				files := messyClass(class.size)
				writeFiles(b, map[string]string{"small.toml": smallRubric, "secret.lay": secretMaze, "class.zip": zipOf(files)})
				timeGrading(b, "first", class.rubric)
				timeGrading(b, "again", class.rubric)
				maps.Copy(files, studentFiles(0, handInKind{files: withBFS("# mended")}))
				writeFiles(b, map[string]string{"class.zip": zipOf(files)})
				timeGrading(b, "resubmit", class.rubric)
				if rows := len(gradesIn(b, "out")); rows != class.size {
					b.Errorf("%d rows for %d students", rows, class.size)
				}
			}
		})
	}
}

// timeGrading reports the time on the clock, the processor time of Frontier and its children, and the largest process's memory.
func timeGrading(b *testing.B, name, rubric string) {
	cmd := exec.CommandContext(b.Context(), "frontier", "grade", rubric, "class.zip", "--out", "out")
	began := time.Now()
	if printed, err := cmd.CombinedOutput(); err != nil {
		b.Fatalf("%v\n%s", err, printed)
	}
	b.ReportMetric(time.Since(began).Seconds(), name+"-s")
	b.ReportMetric((cmd.ProcessState.UserTime() + cmd.ProcessState.SystemTime()).Seconds(), name+"-cpu-s")
	b.ReportMetric(float64(cmd.ProcessState.SysUsage().(*syscall.Rusage).Maxrss)/1024, name+"-MB")
}
