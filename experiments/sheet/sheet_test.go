package sheet

import (
	"os"
	"path/filepath"
	"strings"
	"testing"
)

func grades(rows ...string) Sheet {
	s := Sheet{Header: []string{"student", "id", "total"}}
	for _, row := range rows {
		s.Rows = append(s.Rows, strings.Split(row, ","))
	}
	return s
}

func save(t testing.TB, path string, fresh Sheet) (text string, warnings []string) {
	t.Helper()
	table, err := Open(path, []string{"student", "id"})
	if err == nil {
		warnings, err = table.Save(fresh, Options{CRLF: true})
	}
	if err != nil {
		t.Fatal(err)
	}
	data, _ := os.ReadFile(path)
	text, marked := strings.CutPrefix(string(data), ByteOrderMark)
	if !marked {
		t.Error("Excel would not know that it is UTF-8")
	}
	return strings.ReplaceAll(text, "\r\n", "\n"), warnings
}

func TestNothingTypedIsLost(t *testing.T) {
	for name, test := range map[string]struct{ edited, want string }{
		"untouched":  {"student,id,total\nZoë,007,12.5\nbo,2,3\n", "student,id,total\nZoë,007,14.5\ncy,3,1\n"},
		"a column":   {"note,student,id,total\n=A1,Zoë,7,12.5\nsee me,bo,2,3\n", "student,id,total,note\nZoë,007,14.5,=A1\ncy,3,1,\nbo,2,,see me\n"},
		"a mark":     {"student,id,total\nZoë,007,20\nbo,2,3\n", "student,id,total,total (typed)\nZoë,007,14.5,20\ncy,3,1,\n"},
		"a row":      {"student,id,total\nZoë,007,12.5\nbo,2,3\nmean,,7.75\n", "student,id,total\nZoë,007,14.5\ncy,3,1\nmean,,7.75\n"},
		"no heading": {"student,id,total\nZoë,007,12.5,hm\n", "student,id,total,\nZoë,007,14.5,hm\ncy,3,1,\n"},
		"a title":    {"Spring\n\nstudent,id,total\nZoë,007,12.5\n", "student,id,total\nZoë,007,14.5\ncy,3,1\nSpring,,\n"},
		"French":     {"sep=;\r\nStudent;ID;Total;oral\r\nbo;2;3,00;\r\nZo\xeb;7;12,5;1,5\r\n;;;\r\n", "student;id;total;oral\nZoë;007;14,5;1,5\ncy;3;1;\n"},
	} {
		path := filepath.Join(t.TempDir(), "grades.csv")
		save(t, path, grades("Zoë,007,12.5", "bo,2,3"))
		if err := os.WriteFile(path, []byte(test.edited), 0o600); err != nil {
			t.Fatal(err)
		}
		for round := range 2 {
			got, warnings := save(t, path, grades("Zoë,007,14.5", "cy,3,1"))
			if got != test.want || (warnings != nil) != (name == "a mark" && round == 0) {
				t.Errorf("%s, round %d: %q\n%swant\n%s", name, round, warnings, got, test.want)
			}
		}
	}
}

func TestLongNumbersAreToldApartAndSurviveExcel(t *testing.T) {
	path := filepath.Join(t.TempDir(), "grades.csv")
	saveAs := func(rows ...string) string {
		table, _ := Open(path, []string{"student", "id"})
		if warnings, err := table.Save(grades(rows...), Options{Identities: []string{"a", "b"}}); warnings != nil || err != nil {
			t.Fatal(warnings, err)
		}
		data, _ := os.ReadFile(path)
		return strings.TrimPrefix(string(data), "\ufeff")
	}
	for range 2 {
		if got := saveAs("x,202312345671,1", "x,202312345672,2"); got != "student,id,total\nx,202312345671,1\nx,202312345672,2\n" {
			t.Error(got)
		}
	}
	saveAs("ada,202312345671,1", "bo,202312345672,2")
	_ = os.WriteFile(path, []byte("student,id,total,oral\nada,2.02312E+11,1,A\nbo,2.02312E+11,2,B\n"), 0o600)
	if got := saveAs("ada,202312345671,3", "Bo Li,9,2"); got != "student,id,total,oral\nada,202312345671,3,A\nBo Li,9,2,B\n" {
		t.Error(got)
	}
}

func TestATableThatIsNotRememberedIsKeptWhole(t *testing.T) {
	dir := t.TempDir()
	const typed = "student,id,total\nada,1,7\n"
	_ = os.WriteFile(filepath.Join(dir, "grades.csv"), []byte(typed), 0o600)
	_, warnings := save(t, filepath.Join(dir, "grades.csv"), grades("ada,1,10"))
	if kept, _ := os.ReadFile(filepath.Join(dir, "grades-edited.csv")); string(kept) != typed || len(warnings) != 1 {
		t.Errorf("kept %q, and warned %q", kept, warnings)
	}
}

func TestASaveThatWasCutShortTakesNothingForTyped(t *testing.T) {
	path := filepath.Join(t.TempDir(), "grades.csv")
	save(t, path, grades("ada,1,1"))
	old, _ := os.ReadFile(memoOf(path))
	save(t, path, grades("ada,1,2"))
	if os.Rename(memoOf(path), memoOf(path)+nextSuffix) != nil || os.WriteFile(memoOf(path), old, 0o600) != nil {
		t.Fatal("cannot undo the last step")
	}
	if got, _ := save(t, path, grades("ada,1,3")); got != "student,id,total\nada,1,3\n" {
		t.Error(got)
	}
}

func TestAnEditedPageIsKeptUnderAnotherName(t *testing.T) {
	dir := t.TempDir()
	path := filepath.Join(dir, "ada.html")
	for _, version := range []string{"1", "2"} {
		if warnings, err := WriteFile(path, []byte(version)); warnings != nil || err != nil {
			t.Fatal(warnings, err)
		}
	}
	_ = os.WriteFile(path, []byte("well done"), 0o600)
	warnings, err := Remove(path)
	kept, _ := os.ReadFile(filepath.Join(dir, "ada-edited.html"))
	if string(kept) != "well done" || len(warnings) != 1 || err != nil {
		t.Errorf("kept %q: %q, %v", kept, warnings, err)
	}
}

func FuzzEditedTable(f *testing.F) {
	f.Add("x,student,id,total,total\n1,ada,1,5,6\n\"\n")
	f.Add("student\tnote\nada\nada\tb")
	f.Fuzz(func(t *testing.T, edited string) {
		path := filepath.Join(t.TempDir(), "grades.csv")
		save(t, path, grades("ada,1,1"))
		_ = os.WriteFile(path, []byte(edited), 0o600)
		if _, err := Open(path, []string{"student", "id"}); err != nil {
			return
		}
		if got, _ := save(t, path, grades("ada,1,2")); !strings.Contains(strings.NewReplacer(";", ",", "\t", ",").Replace(got), "\nada,1,2") {
			t.Errorf("the fresh row is missing from %q", got)
		}
	})
}
