package main

import (
	"bytes"
	"os"
	"regexp"
	"strings"
	"testing"
)

func TestAnExamAsTextAndInFiles(t *testing.T) {
	t.Chdir(t.TempDir())
	batchLine(t, exitDone, "quiz --exam --lens tree --seeds 2 --seed 40 --print", `Exam, sheet 2 `, `Worked solution, sheet 2 \(seed 41\)`)
	batchLine(t, exitDone, "quiz textbook --exam --layout romania --agent ucs:ties=alphabetical --out exam.html", `^exam-solutions\.html$`)
	if sheet, _ := os.ReadFile("exam.html"); !bytes.Contains(sheet, []byte("Ties go to the first in alphabetical order.")) {
		t.Errorf("the sheet lacks its conventions:\n%s", sheet)
	}
	batchFile(t, "mine.html", "mine")
	for line, says := range map[string]string{
		"quiz --exam --out mine.html":               "left alone",
		"quiz --exam --out exam.doc":                "ends in .html or .pdf",
		"quiz --exam --print --out a.html":          "choose one",
		"quiz --exam --seeds 3":                     "--print or --out",
		"quiz --exam --print --lens tree --seeds 0": "from 1 to 1,000",
		"quiz --exam --sedes 3":                     "--sedes",
		"quiz --exam --questions 3":                 "takes no --questions",
		"quiz textbook --out a.html":                "add --exam",
		"quiz snake --exam --print":                 "use the game textbook",
		"quiz texbook --exam":                       `did you mean "textbook"`,
	} {
		batchLine(t, exitBadInput, line, says)
	}
	if _, err := os.Stat("mine-solutions.html"); err == nil {
		t.Error("a solution was written without its sheet")
	}
}

func TestSheetsWithoutASeedCannotBeGuessedOrLost(t *testing.T) {
	t.Chdir(t.TempDir())
	solutions := func(flags, name string) string {
		batchLine(t, exitDone, "quiz --exam --lens tree --out "+name+".html"+flags)
		page, _ := os.ReadFile(name + "-solutions.html")
		return string(page)
	}
	first := solutions("", "first")
	if solutions("", "second") == first {
		t.Error("the same command gives anyone the same solutions")
	}
	batchLine(t, exitBadInput, "quiz --exam --lens tree --out first.html", "give the --seed of its first sheet")
	seed := regexp.MustCompile(`\(seed (\d+)\)`).FindStringSubmatch(first)
	if seed == nil || solutions(" --seed "+seed[1], "first") != first {
		t.Errorf("the solutions show %q, which does not give the exam again", seed)
	}
}

func TestAnExamAsPDFReplacesOnlyAnExam(t *testing.T) {
	newReportTab(t) // which skips without a browser
	t.Chdir(t.TempDir())
	for range 2 {
		batchLine(t, exitDone, "quiz --exam --layout two-ply --out exam.pdf", `^exam-solutions\.pdf$`)
	}
	data, _ := os.ReadFile("exam.pdf")
	if !bytes.HasPrefix(data, []byte("%PDF")) {
		t.Fatalf("the sheet begins %.20q", data)
	}
	wantAnnotatedPDFKept(t, "exam-solutions.pdf", "quiz --exam --layout two-ply --out exam.pdf")
	batchFile(t, "exam.pdf", strings.Replace(string(data), "Frontier exam", "My own paper.", 1))
	batchLine(t, exitBadInput, "quiz --exam --layout two-ply --out exam.pdf", "left alone")
}
